(;{
  "vitrine": "case/1",
  "rule": "docs/text.md#wrapping-and-aligning",
  "about": "There are five ways to align.",
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; 2 5
(data (i32.const 16) "\02\00\00\00\05\00\00\00")
(func $game.draw (call $draw.measure (str "") (f32.const 8) (str "a") (i32.const 16) (i32.const 2) (i32.const 64)))
