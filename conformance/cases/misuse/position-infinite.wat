(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#overlaps",
  "about": "Boxes at one infinite position are traced, and do not overlap.",
  "kinds": ["bot"],
  "entities": [
    { "name": "a", "kind": "bot", "hitbox": [[0, 0, 0], [1, 1, 1]] },
    { "name": "b", "kind": "bot", "position": [2, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] }
  ]
};)
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const inf) (f32.const -inf) (f32.const 0))
  (call $scene.set-position (i32.const 2) (f32.const inf) (f32.const -inf) (f32.const 0)))
(;trace
{"entities":[{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"bot","material":"","model":"","name":"b","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":["+Inf","-Inf",1],"min":["+Inf","-Inf",0]},"id":1,"kind":"bot","material":"","model":"","name":"a","parent":"","position":["+Inf","-Inf",0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":["+Inf","-Inf",1],"min":["+Inf","-Inf",0]},"id":2,"kind":"bot","material":"","model":"","name":"b","parent":"","position":["+Inf","-Inf",0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
