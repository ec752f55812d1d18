(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#the-pointer",
  "about": "The pointer stays where it was put, and the wheel adds up within one tick only.",
  "scenario": {
    "ticks": 2,
    "inputs": [
      { "tick": 1, "pointer": { "x": -5, "y": 7, "wheel": 1, "press": ["right"] } },
      { "tick": 1, "pointer": { "wheel": 2 } }
    ]
  }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $input.pointer (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const -5))
  (call $expect (i32.load (i32.const 20)) (i32.const 7))
  ;; The wheel, and then the bytes of pressed, held and released.
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $expect (i32.load (i32.const 24)) (i32.const 3))
      (call $expect (i32.load (i32.const 28)) (i32.const 0x000202))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $expect (i32.load (i32.const 24)) (i32.const 0))
      (call $expect (i32.load (i32.const 28)) (i32.const 0x000200))))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
;)
