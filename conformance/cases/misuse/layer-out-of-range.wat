(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-properties",
  "about": "A layer lies in -1000 to 1000.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.set-layer (i32.const 1) (i32.const 1001)))
