(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#collisions",
  "about": "Two static boxes do not collide, but overlapping finds them.",
  "entities": [
    { "name": "ann", "kind": "static", "position": [0, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] },
    { "name": "wall", "kind": "static", "position": [2, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] }
  ],
  "scenario": { "ticks": 2 }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const 2) (f32.const 0) (f32.const 0))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $scene.overlapping (i32.const 1) (i32.const 16))
      (call $expect (i32.load (i32.const 20)) (i32.const 1))
      (call $expect (i32.load (i32.load (i32.const 16))) (i32.const 2))
      (call $trace.emit (str "checked") (str "")))))
(;trace
{"entities":[{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":1,"kind":"static","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":1,"kind":"static","material":"","model":"","name":"ann","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
{"entities":[{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":1,"kind":"static","material":"","model":"","name":"ann","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"checked"}],"tick":2}
;)
