(;{
  "vitrine": "case/1",
  "rule": "docs/text.md#limits",
  "about": "A text has at most 8 fonts.",
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
(func $game.draw (call $draw.measure (str "a,b,c,d,e,f,g,h,i") (f32.const 8) (str "a") (i32.const 16) (i32.const 0) (i32.const 64)))
