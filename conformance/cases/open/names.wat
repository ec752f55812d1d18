(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#open-games",
  "about": "Any text is a name, escaped in the trace. Such names, any layer and a made model survive a restore.",
  "kinds": ["*"],
  "scenario": {"ticks": 2},
  "restore_at": 1
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
;; The template lies at 256, and the result at 16.
(func $spawn (param i32 i32 i32 i32)
  (i32.store (i32.const 256) (local.get 0))
  (i32.store (i32.const 260) (local.get 1))
  (i32.store (i32.const 264) (local.get 2))
  (i32.store (i32.const 268) (local.get 3))
  (i32.store8 (i32.const 344) (i32.const 1))
  (call $scene.spawn (i32.const 256) (i32.const 16)))
(data (i32.const 512) "\00\04\00\00\09")
(func $game.init (result i32)
  (call $spawn (str "K \"1\"") (str "a\"\\<é\n"))
  (call $scene.set-model (i32.const 1) (str "Chunk:-1:0"))
  (call $scene.set-material (i32.const 1) (str "M\1b"))
  (call $scene.add-tag (i32.const 1) (str ""))
  (call $scene.add-tag (i32.const 1) (str "a\"\\<é\n"))
  (call $scene.play (i32.const 1) (str "Run!"))
  (call $scene.set-layer (i32.const 1) (i32.const -2147483648))
  (call $scene.set-signed-frame (i32.const 1) (i32.const -7))
  (call $spawn (str "static") (str "x#4"))
  (call $scene.set-parent (i32.const 2) (i32.const 1) (i32.const 1) (i32.const 16))
  (call $spawn (str "static") (str "x"))
  (call $spawn (str "static") (str "x"))
  ;; One part of three points, whose material is the byte at 0.
  (i32.store (i32.const 556) (i32.const 1))
  (call $assets.set-model (str "Mesh:-1:0") (i32.const 512) (i32.const 1))
  (i32.const 0))
(func $game.update
  (call $expect (call $scene.layer (i32.const 1)) (i32.const -2147483648))
  (call $expect (call $scene.frame (i32.const 1)) (i32.const 65529))
  (call $expect (call $scene.signed-frame (i32.const 1)) (i32.const -7))
  (call $assets.model-bounds (str "Mesh:-1:0") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)))
(;trace
{"entities":[{"anim":"Run!","frame":-7,"id":1,"kind":"K \"1\"","material":"M\u001b","model":"Chunk:-1:0","name":"a\"\\\u003cé\n","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["","a\"\\\u003cé\n"],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"x#4","parent":"a\"\\\u003cé\n","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"x","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"x#4#4","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":0,"event":"scene_load","scene":"main"},{"event":"spawn","id":1,"kind":"K \"1\"","name":"a\"\\\u003cé\n"},{"event":"spawn","id":2,"kind":"static","name":"x#4"},{"event":"spawn","id":3,"kind":"static","name":"x"},{"event":"spawn","id":4,"kind":"static","name":"x#4#4"}],"tick":0}
{"entities":[{"anim":"Run!","frame":-7,"id":1,"kind":"K \"1\"","material":"M\u001b","model":"Chunk:-1:0","name":"a\"\\\u003cé\n","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["","a\"\\\u003cé\n"],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"x#4","parent":"a\"\\\u003cé\n","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"x","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"x#4#4","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
{"entities":[{"anim":"Run!","frame":-7,"id":1,"kind":"K \"1\"","material":"M\u001b","model":"Chunk:-1:0","name":"a\"\\\u003cé\n","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["","a\"\\\u003cé\n"],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"x#4","parent":"a\"\\\u003cé\n","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"x","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"x#4#4","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":2}
;)
