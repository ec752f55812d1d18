(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#drawing",
  "about": "The upper layer covers the lower, a painted cell shows, and an entity at the same depth loses to the map.",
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
      "camera": {"type": "orthographic", "size": 4, "position": [-7, 7, 10], "look_at": [-7, 7, 0]},
      "entities": [
        {
          "name": "mat",
          "kind": "static",
          "model": "vitrine:quad",
          "material": "red",
          "position": [-7, 6, 1],
          "scale": [4, 2, 1]
        }
      ],
      "map": "yard"
    },
    "assets/materials/red.vmat": {"vitrine": "material/1", "albedo": "#ff0000", "unlit": true}
  },
  "render": {
    "picture": ["bbgggg", "bbgggg", "ggrrbb", "ggrrbb"],
    "colors": {"r": "#ff0000", "g": "#00ff00", "b": "#0000ff"}
  },
  "expect": {}
};)
(func $game.update
  (call $map.set (i32.const 0) (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 0)))
