(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-ids",
  "about": "An id that was never given out is a misuse.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.set-position (i32.const -1) (f32.const 1) (f32.const 2) (f32.const 3)))
