(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#spawning-a-prefab",
  "about": "A prefix must give names.",
  "files": {
    "assets/prefabs/hut.prefab.json": { "vitrine": "prefab/1", "footprint": [1, 1], "entities": [{ "name": "a", "kind": "static" }] }
  },
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.spawn-prefab (str "hut") (str "My Hut") (f32.const 0) (f32.const 0) (f32.const 0) (i32.const 0) (i32.const 16)))
