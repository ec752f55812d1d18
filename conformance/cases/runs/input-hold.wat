(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#buttons",
  "about": "A button is pressed once, held until it is let go, and released once.",
  "scenario": { "ticks": 4, "inputs": [{ "tick": 1, "press": ["right"] }, { "tick": 3, "release": ["right"] }] }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $expect-pad (param $player i32) (param $pressed i32) (param $held i32) (param $released i32)
  (call $input.pad (local.get $player) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (local.get $pressed))
  (call $expect (i32.load8_u (i32.const 17)) (local.get $held))
  (call $expect (i32.load8_u (i32.const 18)) (local.get $released)))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then (call $expect-pad (i32.const 0) (i32.const 8) (i32.const 8) (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then (call $expect-pad (i32.const 0) (i32.const 0) (i32.const 8) (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then (call $expect-pad (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 8))))
  (if (i64.eq (call $run.tick) (i64.const 4))
    (then (call $expect-pad (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0))))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
{"entities":[],"events":[{"event":"checked"}],"tick":3}
{"entities":[],"events":[{"event":"checked"}],"tick":4}
;)
