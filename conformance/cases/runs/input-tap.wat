(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#buttons",
  "about": "A tap within a tick is pressed and released, and not held.",
  "scenario": { "inputs": [{ "tick": 1, "press": ["a"] }, { "tick": 1, "release": ["a"] }] }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $expect-pad (param $player i32) (param $pressed i32) (param $held i32) (param $released i32)
  (call $input.pad (local.get $player) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (local.get $pressed))
  (call $expect (i32.load8_u (i32.const 17)) (local.get $held))
  (call $expect (i32.load8_u (i32.const 18)) (local.get $released)))
(func $game.update
  (call $expect-pad (i32.const 0) (i32.const 16) (i32.const 0) (i32.const 16))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
