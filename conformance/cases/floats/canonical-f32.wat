(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "Every NaN that f32 arithmetic yields is the canonical one."
};)
(func $expect (param $actual f32) (param $bits i32)
  (if (i32.ne (i32.reinterpret_f32 (local.get $actual)) (local.get $bits)) (then unreachable)))
(func $game.update
  (call $expect (f32.div (f32.const 0) (f32.const 0)) (i32.const 0x7fc00000))
  (call $expect (f32.sub (f32.const inf) (f32.const inf)) (i32.const 0x7fc00000))
  (call $expect (f32.sqrt (f32.const -1)) (i32.const 0x7fc00000))
  (call $expect (f32.add (f32.const -nan:0x123) (f32.const 1)) (i32.const 0x7fc00000))
  (call $expect (f32.mul (f32.const -nan:0x123) (f32.const 1)) (i32.const 0x7fc00000))
  (call $expect (f32.min (f32.const 1) (f32.const -nan:0x123)) (i32.const 0x7fc00000))
  (call $expect (f32.nearest (f32.const -nan:0x123)) (i32.const 0x7fc00000))
  (call $expect (f32.demote_f64 (f64.const -nan:0x123)) (i32.const 0x7fc00000))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
