(;{
  "vitrine": "case/1",
  "rule": "docs/spec/rendering.md#rasterising",
  "about": "A rectangle whose edges pass through pixel centres owns its top and left ones; a half-clear one blends in bytes.",
  "render": { "picture": ["#prr", "##..", "...."], "colors": { "#": "#ffffff", ".": "#202830", "p": "#ff7f7f", "r": "#901418" } }
};)
;; Appends a word, or a float, to the list at address 16.
(global $end (mut i32) (i32.const 16))
(func $word (param i32) (i32.store (global.get $end) (local.get 0)) (global.set $end (i32.add (global.get $end) (i32.const 4))))
(func $floats (param f32 f32) (call $word (i32.reinterpret_f32 (local.get 0))) (call $word (i32.reinterpret_f32 (local.get 1))))
(func $count (result i32) (i32.shr_u (i32.sub (global.get $end) (i32.const 16)) (i32.const 2)))
(func $game.draw
  (call $word (i32.const 1)) (call $floats (f32.const 0.5) (f32.const 0.5)) (call $floats (f32.const 2) (f32.const 2)) (call $word (i32.const -1))
  (call $word (i32.const 1)) (call $floats (f32.const 1) (f32.const 0)) (call $floats (f32.const 3) (f32.const 1)) (call $word (i32.const 0x80ff0000))
  (call $draw.overlay (i32.const 16) (call $count) (str "")))
