(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "A save of 1 MiB and one byte passes save_bytes.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "save_bytes", "tick": 1 } }
};)
(memory $memory 18)
(func $game.update
  ;; ["aaa...a"] in 1,048,577 bytes
  (memory.fill (i32.const 0x10000) (i32.const 97) (i32.const 1048577))
  (i32.store16 (i32.const 0x10000) (i32.const 0x225b))
  (i32.store16 offset=0x10000 (i32.const 1048575) (i32.const 0x5d22))
  (call $saves.write (str "big") (i32.const 0x10000) (i32.const 1048577)))
