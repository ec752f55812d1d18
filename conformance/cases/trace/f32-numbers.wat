(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#numbers",
  "about": "An entity's vectors print with the fewest digits that read back as the same f32.",
  "entities": [{ "name": "rock", "kind": "static" }]
};)
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const 0.1) (f32.const 1e-6) (f32.const 1e21))
  (call $scene.set-scale (i32.const 1) (f32.const 16777217) (f32.const 0x1p-149) (f32.const -0)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0.1,0.000001,1e+21],"rotation_deg":[-0,0,0],"scale":[16777216,1e-45,-0],"tags":[],"visible":true}],"events":[],"tick":1}
;)
