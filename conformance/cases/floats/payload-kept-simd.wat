(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "pmin and pmax pick an operand, and keep its bits."
};)
(func $expect (param v128 v128)
  (if (v128.any_true (v128.xor (local.get 0) (local.get 1))) (then unreachable)))
(func $game.update
  (call $expect
    (f32x4.pmin (v128.const f32x4 nan:0x123 -nan:0x1 1 1) (v128.const f32x4 1 1 nan:0x5 2))
    (v128.const f32x4 nan:0x123 -nan:0x1 1 1))
  (call $expect
    (f32x4.pmax (v128.const f32x4 nan:0x123 -nan:0x1 1 1) (v128.const f32x4 1 1 nan:0x5 2))
    (v128.const f32x4 nan:0x123 -nan:0x1 1 2))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
