(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#input-timing",
  "about": "The events of tick 0 apply in tick 1, before its own.",
  "scenario": { "inputs": [{ "tick": 0, "press": ["up", "down"] }, { "tick": 1, "release": ["down"] }] }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $expect-pad (param $player i32) (param $pressed i32) (param $held i32) (param $released i32)
  (call $input.pad (local.get $player) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (local.get $pressed))
  (call $expect (i32.load8_u (i32.const 17)) (local.get $held))
  (call $expect (i32.load8_u (i32.const 18)) (local.get $released)))
(func $game.init (result i32)
  (call $expect-pad (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0))
  (i32.const 0))
(func $game.update
  (call $expect-pad (i32.const 0) (i32.const 3) (i32.const 1) (i32.const 2))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
