(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#collisions",
  "about": "Spawned entities collide in their first tick, sorted by the smaller id and then the larger.",
  "kinds": ["bot"],
  "entities": [{ "name": "wall", "kind": "static", "position": [0, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] }]
};)
(func $game.update
  (i64.store (i32.const 1000) (i64.load (ref-str "bot"))) ;; the template's kind
  (i32.store8 (i32.const 1088) (i32.const 1)) ;; visible
  (i32.store8 (i32.const 1092) (i32.const 1)) ;; a hitbox from (0, 0, 0) to (1, 1, 1)
  (v128.store (i32.const 1108) (v128.const f32x4 1 1 1 0))
  (call $scene.spawn (i32.const 1000) (i32.const 16))
  (call $scene.spawn (i32.const 1000) (i32.const 16)))
(;trace
{"entities":[{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":1,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":1,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":2,"kind":"bot","material":"","model":"","name":"bot_2","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":3,"kind":"bot","material":"","model":"","name":"bot_3","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"spawn","id":2,"kind":"bot","name":"bot_2"},{"event":"spawn","id":3,"kind":"bot","name":"bot_3"},{"a":"wall","a_id":1,"b":"bot_2","b_id":2,"event":"collision"},{"a":"wall","a_id":1,"b":"bot_3","b_id":3,"event":"collision"},{"a":"bot_2","a_id":2,"b":"bot_3","b_id":3,"event":"collision"}],"tick":1}
;)
