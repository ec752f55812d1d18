(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#built-in-invariants",
  "about": "A NaN position is traced, and fails finite_positions and within_bounds.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "scenario": { "invariants": ["finite_positions", "within_bounds"] },
  "expect": { "report": { "verdict": "fail" } }
};)
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const -nan:0x123) (f32.const 0) (f32.const 0)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":["NaN",0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"detail":"entity rock position [\"NaN\",0,0]","event":"invariant_violation","name":"finite_positions"},{"detail":"entity rock at [\"NaN\",0,0] outside [[-100,-50,-100],[100,100,100]]","event":"invariant_violation","name":"within_bounds"}],"tick":1}
;)
