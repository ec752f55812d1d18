(;{
  "vitrine": "case/1",
  "rule": "docs/spec/assets.md#terrain-questions",
  "about": "The height halfway down a spike of 4, the x of the normal at its foot, and the y of a ray that hits its tip.",
  "entities": [{"name": "probe", "kind": "static"}]
};)
;; 5 by 5 samples from address 1024, in chunks of 2 cells.
(data (i32.const 16) "\03\00\00\00\02\00\00\00")
(func $create (param i32 i32)
  (call $terrain.create (local.get 0) (local.get 1) (i32.const 5) (i32.const 5) (i32.const 1024) (i32.const 25) (i32.const 16) (i32.const 2)))
(func $game.update
  (f32.store (i32.const 1072) (f32.const 4))
  (call $create (str "my:ground"))
  (call $terrain.normal (str "my:ground") (f32.const 1) (f32.const 0) (i32.const 100))
  (call $terrain.raycast (str "my:ground") (f32.const 0) (f32.const 10) (f32.const 0) (f32.const 0) (f32.const -3) (f32.const 0) (i32.const 0) (f32.const 0) (i32.const 200))
  (call $scene.set-position (i32.const 1) (call $terrain.height (str "my:ground") (f32.const 0.5) (f32.const 0)) (f32.load (i32.const 100)) (f32.load (i32.const 208))))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"probe","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"probe","parent":"","position":[2,0.8944272,4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
