(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-properties",
  "about": "A hitbox must be finite.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.set-hitbox (i32.const 1) (i32.const 1)
    (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 1) (f32.const nan) (f32.const 1)))
