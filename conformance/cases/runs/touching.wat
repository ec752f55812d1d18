(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#overlaps",
  "about": "Boxes that touch do not collide, and boxes that overlap do.",
  "kinds": ["bot"],
  "entities": [
    { "name": "ann", "kind": "bot", "position": [0, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] },
    { "name": "wall", "kind": "static", "position": [2, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] }
  ],
  "scenario": { "ticks": 2 }
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then (call $scene.set-position (i32.const 1) (f32.const 1) (f32.const 0) (f32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then (call $scene.set-position (i32.const 1) (f32.const 1.5) (f32.const 0) (f32.const 0)))))
(;trace
{"entities":[{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[2,1,1],"min":[1,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[1,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
{"entities":[{"aabb":{"max":[2.5,1,1],"min":[1.5,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[1.5,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"a":"ann","a_id":1,"b":"wall","b_id":2,"event":"collision"}],"tick":2}
;)
