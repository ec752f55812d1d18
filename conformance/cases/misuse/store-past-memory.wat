(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A store whose address and offset add up past 4 GiB traps, and does not wrap.",
  "expect": { "failure": { "export": "game.update", "kind": "trap", "tick": 1 } }
};)
(func $game.update
  (i32.store offset=0xfffffff0 (i32.const 0x20) (i32.const 1)))
