(;{
  "vitrine": "case/1",
  "rule": "docs/text.md#measuring",
  "about": "A run cannot see how text is shaped.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update (call $draw.measure (str "") (f32.const 8) (str "a") (i32.const 16) (i32.const 0) (i32.const 64)))
