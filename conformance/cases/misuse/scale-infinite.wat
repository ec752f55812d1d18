(;{
  "vitrine": "case/1",
  "rule": "docs/spec/arithmetic.md#world-bounds",
  "about": "An infinite scale times the matrix's zeros puts NaNs in the bounds.",
  "entities": [{ "name": "rock", "kind": "static", "hitbox": [[-1, -1, -1], [1, 1, 1]] }],
  "scenario": { "invariants": ["finite_positions"] },
  "expect": { "report": { "verdict": "fail" } }
};)
(func $game.update
  (call $scene.set-scale (i32.const 1) (f32.const inf) (f32.const 1) (f32.const 1)))
(;trace
{"entities":[{"aabb":{"max":[1,1,1],"min":[-1,-1,-1]},"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":["+Inf","NaN","NaN"],"min":["-Inf","NaN","NaN"]},"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":["+Inf",1,1],"tags":[],"visible":true}],"events":[{"detail":"entity rock bounds are not finite","event":"invariant_violation","name":"finite_positions"}],"tick":1}
;)
