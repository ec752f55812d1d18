(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#despawning",
  "about": "A despawned entity can be written until its tick ends, and not in the next.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "scenario": { "ticks": 2 },
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 2 } }
};)
(func $game.update
  (call $scene.despawn (i32.const 1) (i32.const 16))
  (call $scene.set-position (i32.const 1) (f32.const 1) (f32.const 2) (f32.const 3)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"despawn","id":1,"kind":"static","name":"rock"}],"tick":1}
;)
