(;{
  "vitrine": "case/1",
  "rule": "docs/text.md#measuring",
  "about": "Two wrapped lines, one and a half lines apart, are 40 by 20 pixels.",
  "render": { "picture": ["."], "colors": { ".": "#202830" } }
};)
;; 1 60.0 4 1.5
(data (i32.const 16) "\01\00\00\00\00\00\70\42\04\00\00\00\00\00\c0\3f")
(func $game.draw
  (call $draw.measure (str "") (f32.const 8) (str "one three") (i32.const 16) (i32.const 4) (i32.const 64))
  (if (f32.ne (f32.load (i32.const 64)) (f32.const 40)) (then unreachable))
  (if (f32.ne (f32.load (i32.const 68)) (f32.const 20)) (then unreachable))
  (if (i32.ne (i32.load (i32.const 72)) (i32.const 2)) (then unreachable)))
