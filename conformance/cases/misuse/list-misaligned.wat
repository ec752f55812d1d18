(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A list at an address that is not aligned is a misuse.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (i32.store (i32.const 33) (i32.const 1))
  (call $scene.read-transforms (i32.const 33) (i32.const 1) (i32.const 16)))
