(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#edits",
  "about": "A corner rises by 1 in each tick, which rebuilds one chunk, across a restore.",
  "entities": [{"name": "probe", "kind": "static"}],
  "scenario": {"ticks": 3},
  "restore_at": 1
};)
;; 5 by 5 samples from address 1024, in chunks of 2 cells.
(data (i32.const 16) "\03\00\00\00\02\00\00\00")
(func $create (param i32 i32)
  (call $terrain.create (local.get 0) (local.get 1) (i32.const 5) (i32.const 5) (i32.const 1024) (i32.const 25) (i32.const 16) (i32.const 2)))
(func $game.init (result i32)
  (call $create (str "my:ground"))
  (i32.store (i32.const 300) (i32.const 0xffff8000))
  (call $assets.set-texture (str "my:sand") (i32.const 1) (i32.const 1) (i32.const 300) (i32.const 1) (i32.const 0))
  (call $terrain.set-layer (str "my:ground") (i32.const 0) (str "my:sand") (f32.const 1) (f32.const 1))
  (i32.const 0))
(func $game.update (local $rebuilt i32)
  (call $terrain.heights (str "my:ground") (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 100))
  (f32.store (i32.const 200) (f32.add (f32.load (i32.load (i32.const 100))) (f32.const 1)))
  (local.set $rebuilt (call $terrain.set-heights (str "my:ground") (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 200) (i32.const 1)))
  (call $scene.set-position (i32.const 1) (call $terrain.height (str "my:ground") (f32.const -2) (f32.const -2)) (f32.convert_i32_u (local.get $rebuilt)) (f32.const 0)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"probe","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"probe","parent":"","position":[1,1,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"probe","parent":"","position":[2,1,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":2}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"probe","parent":"","position":[3,1,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":3}
;)
