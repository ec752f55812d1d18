(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "Relaxed SIMD, whose results depend on the CPU, is refused.",
  "expect": { "refused": ["relaxed SIMD"] }
};)
(func $game.update
  (drop (f32x4.relaxed_min (v128.const f32x4 0 0 0 0) (v128.const f32x4 0 0 0 0))))
