(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "SIMD arithmetic yields the canonical NaN in each lane, and leaves the other lanes alone."
};)
(func $expect (param v128 v128)
  (if (v128.any_true (v128.xor (local.get 0) (local.get 1))) (then unreachable)))
(func $game.update
  (call $expect
    (f32x4.div (v128.const f32x4 0 1 -nan:0x123 inf) (v128.const f32x4 0 1 1 inf))
    (v128.const i32x4 0x7fc00000 0x3f800000 0x7fc00000 0x7fc00000))
  (call $expect
    (f32x4.max (v128.const f32x4 -nan:0x123 1 0 -0) (v128.const f32x4 1 nan:0x123 -0 -0))
    (v128.const i32x4 0x7fc00000 0x7fc00000 0 0x80000000))
  (call $expect
    (f64x2.sqrt (v128.const f64x2 -1 4))
    (v128.const i64x2 0x7ff8000000000000 0x4000000000000000))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
