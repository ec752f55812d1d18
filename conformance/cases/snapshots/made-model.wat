(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#made-assets",
  "about": "A made model gives bounds, survives a restore, and is replaced for its user.",
  "entities": [{ "name": "a", "kind": "static" }],
  "scenario": { "ticks": 3 },
  "restore_at": 1
};)
;; One mesh-part at address 16: three vertices of positions at address 100, and the indices at 200.
(func $set (param $indices i32)
  (i32.store (i32.const 16) (i32.const 100)) (i32.store (i32.const 20) (i32.const 9))
  (i32.store (i32.const 48) (i32.const 200)) (i32.store (i32.const 52) (local.get $indices))
  (call $assets.set-model (str "my:wedge") (i32.const 16) (i32.const 1)))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 2)) (then (return)))
  (f32.store (i32.const 112) (f32.convert_i64_u (call $run.tick)))
  (call $set (i32.const 0))
  (call $scene.set-model (i32.const 1) (str "my:wedge")))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[1,0,0],"min":[0,0,0]},"id":1,"kind":"static","material":"","model":"my:wedge","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
{"entities":[{"aabb":{"max":[1,0,0],"min":[0,0,0]},"id":1,"kind":"static","material":"","model":"my:wedge","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":2}
{"entities":[{"aabb":{"max":[3,0,0],"min":[0,0,0]},"id":1,"kind":"static","material":"","model":"my:wedge","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":3}
;)
