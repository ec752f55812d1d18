(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#loading-a-world",
  "about": "`within_bounds` takes the world's extent in x and z, and the manifest's y.",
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
    },
    "vitrine.json": {
      "vitrine": "project/1",
      "name": "case",
      "default_world": "isle",
      "bounds": [[-1, -2, -1], [1, 3, 1]],
      "invariants": ["within_bounds"]
    }
  },
  "scenario": {"world": "isle", "at": [-8, -8], "ticks": 2},
  "restore_at": 1,
  "expect": {
    "report": {
      "verdict": "fail",
      "world": "isle",
      "at": [-8, -8],
      "first_failure": "invariant within_bounds violated at tick 2: entity hero at [8.5,0,0] outside [[-8,-2,-8],[8,3,8]]"
    }
  }
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $scene.set-position (i32.const 1) (f32.const 8) (f32.const 0) (f32.const -8))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $scene.set-position (i32.const 1) (f32.const 8.5) (f32.const 0) (f32.const 0)))))
