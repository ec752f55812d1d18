(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#hierarchy",
  "about": "A new parent keeps the local transform, and a cycle is an error that changes nothing.",
  "entities": [
    { "name": "a", "kind": "static", "position": [5, 0, 0] },
    { "name": "b", "kind": "static", "position": [1, 0, 0] }
  ]
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $scene.set-parent (i32.const 2) (i32.const 1) (i32.const 1) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $scene.set-parent (i32.const 1) (i32.const 1) (i32.const 2) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"a","parent":"","position":[5,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"b","parent":"","position":[1,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"a","parent":"","position":[5,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"b","parent":"a","position":[6,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
