(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "Arithmetic rounds to nearest even and keeps subnormals."
};)
(func $expect (param $actual f32) (param $bits i32)
  (if (i32.ne (i32.reinterpret_f32 (local.get $actual)) (local.get $bits)) (then unreachable)))
(func $game.update
  (call $expect (f32.add (f32.const 1) (f32.const 0x1p-24)) (i32.const 0x3f800000))
  (call $expect (f32.add (f32.const 1) (f32.const 0x3p-24)) (i32.const 0x3f800002))
  (call $expect (f32.mul (f32.const 0x1p-126) (f32.const 0.5)) (i32.const 0x00400000))
  (call $expect (f32.add (f32.const 0x1p-149) (f32.const 0x1p-149)) (i32.const 2))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
