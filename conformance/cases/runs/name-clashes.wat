(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#spawning",
  "about": "A name that is taken, given or made, gets the id appended, even if its owner has just died.",
  "entities": [{ "name": "coin", "kind": "static" }, { "name": "static_3", "kind": "static" }]
};)
(func $game.update
  (call $scene.despawn (i32.const 1) (i32.const 16))
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (i32.store8 (i32.const 1088) (i32.const 1)) ;; visible
  (call $scene.spawn (i32.const 1000) (i32.const 16))
  (i64.store (i32.const 1008) (i64.load (ref-str "coin"))) ;; name
  (call $scene.spawn (i32.const 1000) (i32.const 16)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"coin","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"static_3","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":2,"kind":"static","material":"","model":"","name":"static_3","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"static_3#3","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"coin#4","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"despawn","id":1,"kind":"static","name":"coin"},{"event":"spawn","id":3,"kind":"static","name":"static_3#3"},{"event":"spawn","id":4,"kind":"static","name":"coin#4"}],"tick":1}
;)
