(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "Every NaN that f64 arithmetic yields is the canonical one."
};)
(func $expect (param $actual f64) (param $bits i64)
  (if (i64.ne (i64.reinterpret_f64 (local.get $actual)) (local.get $bits)) (then unreachable)))
(func $game.update
  (call $expect (f64.div (f64.const 0) (f64.const 0)) (i64.const 0x7ff8000000000000))
  (call $expect (f64.sub (f64.const inf) (f64.const inf)) (i64.const 0x7ff8000000000000))
  (call $expect (f64.sqrt (f64.const -1)) (i64.const 0x7ff8000000000000))
  (call $expect (f64.add (f64.const -nan:0x123) (f64.const 1)) (i64.const 0x7ff8000000000000))
  (call $expect (f64.mul (f64.const -nan:0x123) (f64.const 1)) (i64.const 0x7ff8000000000000))
  (call $expect (f64.min (f64.const 1) (f64.const -nan:0x123)) (i64.const 0x7ff8000000000000))
  (call $expect (f64.nearest (f64.const -nan:0x123)) (i64.const 0x7ff8000000000000))
  (call $expect (f64.promote_f32 (f32.const -nan:0x123)) (i64.const 0x7ff8000000000000))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
