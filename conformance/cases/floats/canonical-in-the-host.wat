(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "A NaN that is given to the host reads back as the canonical one.",
  "entities": [{ "name": "rock", "kind": "static" }]
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const -nan:0x123) (f32.const 0) (f32.const 0))
  (call $scene.position (i32.const 1) (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const 0x7fc00000)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":["NaN",0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
