(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#asking-a-world",
  "about": "No point is too far to ask about or to focus on, and no chunk loads outside the world.",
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
  "scenario": {
    "world": "isle",
    "at": [-8, -8],
    "ticks": 3,
    "expect": [
      {"tick": 3, "trace": "chunk_load", "count_min": 4, "count_max": 4},
      {"tick": 3, "trace": "chunk_unload", "count_min": 4, "count_max": 4}
    ]
  },
  "restore_at": 2,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (drop (call $worlds.height (f32.const inf) (f32.const -inf))) (call $worlds.water (f32.const inf) (f32.const -inf) (i32.const 16))
  (drop (call $worlds.height (f32.const nan) (f32.const 1e30))) (call $worlds.water (f32.const nan) (f32.const 1e30) (i32.const 16))
  (call $worlds.focus (f32.const inf) (f32.const -1e30)))
