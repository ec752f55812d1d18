(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A change whose mask promises a position, followed by two numbers, is a misuse.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (v128.store (i32.const 16) (v128.const i32x4 1 1 0 0))
  (call $scene.write-transforms (i32.const 16) (i32.const 4)))
