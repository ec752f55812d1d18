(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#frame-limits",
  "about": "Huge letters without end.",
  "expect": { "failure": { "export": "game.draw", "kind": "limit", "limit": "glyph_texels", "tick": 0 } }
};)
;; Appends a word, or a float, to the list at address 16.
(global $end (mut i32) (i32.const 16))
(func $word (param i32) (i32.store (global.get $end) (local.get 0)) (global.set $end (i32.add (global.get $end) (i32.const 4))))
(func $floats (param f32 f32) (call $word (i32.reinterpret_f32 (local.get 0))) (call $word (i32.reinterpret_f32 (local.get 1))))
(func $count (result i32) (i32.shr_u (i32.sub (global.get $end) (i32.const 16)) (i32.const 2)))
(func $game.draw
  (call $word (i32.const 5)) (call $word (i32.const 0)) (call $word (i32.const 0)) (call $word (i32.const 0)) (call $word (i32.const 1)) (call $floats (f32.const 0) (f32.const 0)) (call $word (i32.reinterpret_f32 (f32.const 512))) (call $word (i32.const -1))
  (loop $forever (call $draw.overlay (i32.const 16) (call $count) (str "W")) (br $forever)))
