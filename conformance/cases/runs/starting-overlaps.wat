(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#collisions",
  "about": "An overlap that init makes is no collision, then or when it goes on.",
  "kinds": ["bot"],
  "entities": [
    { "name": "ann", "kind": "bot", "position": [0, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] },
    { "name": "wall", "kind": "static", "position": [2, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] }
  ]
};)
(func $game.init (result i32)
  (call $scene.set-position (i32.const 1) (f32.const 2) (f32.const 0) (f32.const 0))
  (i32.const 0))
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const 2.5) (f32.const 0) (f32.const 0)))
(;trace
{"entities":[{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[3.5,1,1],"min":[2.5,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[2.5,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
