(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "A NaN that is only moved keeps its bits."
};)
(func $expect (param $actual f32) (param $bits i32)
  (if (i32.ne (i32.reinterpret_f32 (local.get $actual)) (local.get $bits)) (then unreachable)))
(func $game.update
  (call $expect (f32.neg (f32.const nan:0x123)) (i32.const 0xff800123))
  (call $expect (f32.abs (f32.const -nan:0x123)) (i32.const 0x7f800123))
  (call $expect (f32.copysign (f32.const nan:0x123) (f32.const -1)) (i32.const 0xff800123))
  (call $expect (select (f32.const nan:0x123) (f32.const 0) (i32.const 1)) (i32.const 0x7f800123))
  (call $expect (f32x4.extract_lane 2 (f32x4.splat (f32.const nan:0x123))) (i32.const 0x7f800123))
  (call $expect (f32.neg (f32.div (f32.const 0) (f32.const 0))) (i32.const 0xffc00000))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
