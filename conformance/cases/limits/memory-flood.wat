(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#memory",
  "about": "Memory that is grown and filled in a loop passes memory_bytes.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "memory_bytes", "tick": 1 } }
};)
(func $game.update
  (loop $forever
    (memory.fill (i32.shl (memory.grow (i32.const 16)) (i32.const 16)) (i32.const 7) (i32.const 0x100000))
    (br $forever)))
