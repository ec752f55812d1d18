(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A string that ends one byte past the memory is a misuse.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $trace.emit (i32.const 0x1fffc) (i32.const 5) (str "")))
