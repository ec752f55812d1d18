(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A memory.fill whose end wraps past 4 GiB traps.",
  "expect": { "failure": { "export": "game.update", "kind": "trap", "tick": 1 } }
};)
(func $game.update
  (memory.fill (i32.const 0xfffffff0) (i32.const 1) (i32.const 0x20)))
