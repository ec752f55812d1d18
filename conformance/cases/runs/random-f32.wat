(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#random-test-vectors",
  "about": "The first f32 draws of seed 1.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "scenario": { "seed": 1 }
};)
(func $game.update
  (call $scene.set-position (i32.const 1) (call $random.next-f32) (call $random.next-f32) (call $random.next-f32)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0.7029218,0.5204366,0.5741057],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
