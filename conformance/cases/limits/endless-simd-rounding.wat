(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless chain of SIMD rounding runs out of fuel.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update (local $x v128)
  (v128.store (i32.const 16) (v128.const f32x4 1.5 2.5 3.5 4.5))
  (loop $forever
    (i32.const 32) (v128.load (i32.const 16))
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    f32x4.nearest f32x4.ceil
    v128.store
    (br $forever)))
