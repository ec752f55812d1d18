(;{
  "vitrine": "case/1",
  "rule": "docs/spec/arithmetic.md#world-matrix",
  "about": "A child's position and bounds go through its parent's scale, half turn and position.",
  "entities": [
    {
      "name": "lamp",
      "kind": "static",
      "parent": "cart",
      "position": [1, 2, 3],
      "hitbox": [[0, 0, 0], [1, 1, 1]]
    },
    { "name": "cart", "kind": "static", "position": [10, 0, 0], "scale": [2, 2, 2] }
  ]
};)
(func $game.update
  (call $scene.set-rotation (i32.const 2) (f32.const 0) (f32.const 1) (f32.const 0) (f32.const 0)))
(;trace
{"entities":[{"aabb":{"max":[14,6,8],"min":[12,4,6]},"id":1,"kind":"static","material":"","model":"","name":"lamp","parent":"cart","position":[12,4,6],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"cart","parent":"","position":[10,0,0],"rotation_deg":[-0,0,0],"scale":[2,2,2],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[8,6,-6],"min":[6,4,-8]},"id":1,"kind":"static","material":"","model":"","name":"lamp","parent":"cart","position":[8,4,-6],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"cart","parent":"","position":[10,0,0],"rotation_deg":[-0,180,0],"scale":[2,2,2],"tags":[],"visible":true}],"events":[],"tick":1}
;)
