(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "A new save of exactly 1 MiB every tick: the 33rd passes total_save_bytes.",
  "scenario": { "ticks": 40 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "total_save_bytes", "tick": 33 } }
};)
(memory $memory 18)
;; Returns the next of the names aa, ba, ca and so on.
(global $names (mut i32) (i32.const 0))
(func $fresh-name (result i32 i32)
  (i32.store8 (i32.const 32) (i32.add (i32.const 97) (i32.rem_u (global.get $names) (i32.const 26))))
  (i32.store8 (i32.const 33) (i32.add (i32.const 97) (i32.div_u (global.get $names) (i32.const 26))))
  (global.set $names (i32.add (global.get $names) (i32.const 1)))
  (i32.const 32) (i32.const 2))
(func $game.update
  ;; ["aaa...a"] in 1,048,576 bytes
  (memory.fill (i32.const 0x10000) (i32.const 97) (i32.const 1048576))
  (i32.store16 (i32.const 0x10000) (i32.const 0x225b))
  (i32.store16 offset=0x10000 (i32.const 1048574) (i32.const 0x5d22))
  (call $saves.write (call $fresh-name) (i32.const 0x10000) (i32.const 1048576)))
