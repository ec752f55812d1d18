(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A string whose end wraps past 4 GiB is a misuse.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $trace.emit (i32.const 0xfffffff0) (i32.const 0x20) (str "")))
