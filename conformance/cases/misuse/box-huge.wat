(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#overlaps",
  "about": "A box that spans nearly all floats collides with a distant one.",
  "kinds": ["bot"],
  "entities": [
    { "name": "ann", "kind": "bot" },
    { "name": "far", "kind": "static", "position": [1e+30, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] }
  ]
};)
(func $game.update
  (call $scene.set-hitbox (i32.const 1) (i32.const 1)
    (f32.const -3e38) (f32.const -3e38) (f32.const -3e38) (f32.const 3e38) (f32.const 3e38) (f32.const 3e38)))
(;trace
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[1e+30,1,1],"min":[1e+30,0,0]},"id":2,"kind":"static","material":"","model":"","name":"far","parent":"","position":[1e+30,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[3e+38,3e+38,3e+38],"min":[-3e+38,-3e+38,-3e+38]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[1e+30,1,1],"min":[1e+30,0,0]},"id":2,"kind":"static","material":"","model":"","name":"far","parent":"","position":[1e+30,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"a":"ann","a_id":1,"b":"far","b_id":2,"event":"collision"}],"tick":1}
;)
