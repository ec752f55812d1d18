(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#passes",
  "about": "What streams in around an entity does not collide with it.",
  "kinds": ["hero"],
  "files": {
    "assets/prefabs/hut.vprefab": {
      "vitrine": "prefab/1",
      "footprint": [1, 1],
      "entities": [{"name": "box", "kind": "static", "hitbox": [[-1, -1, -1], [1, 1, 1]]}]
    },
    "assets/worlds/isle.vworld": {
      "vitrine": "world/1",
      "chunk": 4,
      "extent": 2,
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "biomes": [{"name": "plain", "ground": "grass"}],
      "entities": [{"name": "hero", "kind": "hero", "hitbox": [[-20, -5, -20], [20, 5, 20]]}],
      "places": [{"name": "home", "prefab": "hut", "cell": [-5, -8]}]
    }
  },
  "scenario": {
    "world": "isle",
    "at": [7, 7],
    "ticks": 2,
    "expect": [{"tick": 2, "trace": "collision", "count_min": 0, "count_max": 0}]
  },
  "expect": {"report": {"verdict": "pass"}}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.init (result i32)
  (call $worlds.focus (f32.const -8) (f32.const -8))
  (i32.const 0))
(func $game.update
  (call $scene.overlapping (i32.const 1) (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 1)))
