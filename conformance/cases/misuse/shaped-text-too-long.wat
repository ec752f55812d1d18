(;{
  "vitrine": "case/1",
  "rule": "docs/text.md#limits",
  "about": "A shaped text has at most 65,536 bytes.",
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
(func $game.draw
  (memory.fill (i32.const 65535) (i32.const 97) (i32.const 65537))
  (call $draw.measure (str "") (f32.const 8) (i32.const 65535) (i32.const 65537) (i32.const 16) (i32.const 0) (i32.const 64)))
