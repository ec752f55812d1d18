(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "Loading and painting cost fuel.",
  "files": {
    "assets/maps/yard.vmap": {
      "vitrine": "map/1",
      "size": [3, 2],
      "tile": 2,
      "origin": [-10, 9, 1],
      "terrains": [
        {"key": "g", "name": "lawn", "texture": "green"},
        {"key": "w", "name": "pool", "texture": "blue", "tags": ["wet", "solid"]}
      ],
      "layers": [{"name": "floor", "rows": ["ggw", "g w"]}, {"name": "top", "rows": ["w  ", "   "]}],
      "objects": [
        {
          "name": "gate",
          "at": [1, 0],
          "size": [2, 1],
          "tags": ["door"],
          "props": {"to": "to\"wn", "n": 3.0, "a": 0.5, "on": true}
        }
      ]
    },
    "assets/textures/green.vtex": {"vitrine": "texture/1", "size": [2, 2], "layers": [{"type": "solid", "color": "#00ff00"}]},
    "assets/textures/blue.vtex": {"vitrine": "texture/1", "size": [2, 2], "layers": [{"type": "solid", "color": "#0000ff"}]},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "entities": [],
      "map": "yard"
    }
  },
  "limits": {"fuel": 10000000},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "tick": 1, "limit": "fuel"}}
};)
(func $game.update
  (loop $again
    (call $map.load (i32.const 1) (str "yard") (i32.const 16))
    (call $map.set (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 1))
    (br $again)))
