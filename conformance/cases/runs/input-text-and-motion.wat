(;{
  "vitrine": "case/1",
  "rule": "docs/controls.md#what-a-run-sees",
  "about": "Text and motion add up within one tick only, in a game without controls too.",
  "restore_at": 1,
  "scenario": {
    "ticks": 2,
    "inputs": [
      { "tick": 1, "text": "\u00e9", "motion": [-5, 7] },
      { "tick": 1, "text": "\b\n", "motion": [1, 0] }
    ]
  }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $input.capture-pointer (i32.const 1))
  (call $input.text (i32.const 40) (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 0))
  (call $input.text (i32.const 0) (i32.const 16))
  (call $input.motion (i32.const 0) (i32.const 24))
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $expect (i32.load (i32.const 20)) (i32.const 4))
      (call $expect (i32.load (i32.load (i32.const 16))) (i32.const 0x0a08a9c3))
      (call $expect (i32.load (i32.const 24)) (i32.const -4))
      (call $expect (i32.load (i32.const 28)) (i32.const 7))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $expect (i32.load (i32.const 20)) (i32.const 0))
      (call $expect (i32.load (i32.const 24)) (i32.const 0))))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
;)
