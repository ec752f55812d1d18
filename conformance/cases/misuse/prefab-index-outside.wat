(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#placing-a-prefab-by-its-corner",
  "about": "A prefab of two entities has no third.",
  "kinds": ["bot"],
  "files": {
    "assets/prefabs/hut.vprefab": {
      "vitrine": "prefab/1",
      "footprint": [4, 2],
      "entities": [
        {"name": "lid", "kind": "bot", "parent": "box", "position": [0, 1, 0]},
        {"name": "box", "kind": "static", "position": [1, 0, 0.5]}
      ]
    }
  },
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}, "refused": ["no entity 2"]}
};)
(func $game.update
  (call $scene.place-prefab-entity (str "hut") (i32.const 2) (str "") (f32.const 10) (f32.const 20) (f32.const 30) (i32.const 0) (i32.const 16)))
