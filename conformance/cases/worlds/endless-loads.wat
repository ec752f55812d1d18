(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "Loading and streaming cost fuel.",
  "kinds": ["hero", "bot"],
  "files": {
    "assets/prefabs/hut.vprefab": {
      "vitrine": "prefab/1",
      "footprint": [2, 1],
      "entities": [
        {"name": "lid", "kind": "bot", "parent": "box", "position": [0, 1, 0]},
        {"name": "box", "kind": "static", "position": [1, 0, 0.5]}
      ]
    },
    "assets/worlds/isle.vworld": {
      "vitrine": "world/1",
      "chunk": 4,
      "extent": 2,
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "biomes": [{"name": "plain", "ground": "grass"}],
      "entities": [{"name": "hero", "kind": "hero", "position": [0, 1, 0]}],
      "places": [{"name": "home", "prefab": "hut", "cell": [-5, -8]}]
    }
  },
  "limits": {"fuel": 20000000},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "tick": 1, "limit": "fuel"}}
};)
(func $game.update
  (loop $again
    (call $worlds.load (str "isle") (i32.const 0) (i32.const 0) (i32.const 16))
    (call $worlds.stream (i32.const 16))
    (br $again)))
