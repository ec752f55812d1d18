(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#despawning",
  "about": "Despawning goes depth first in id order, and a second despawn does nothing.",
  "entities": [
    { "name": "leaf", "kind": "static", "parent": "left" },
    { "name": "root", "kind": "static" },
    { "name": "left", "kind": "static", "parent": "root" },
    { "name": "right", "kind": "static", "parent": "root" },
    { "name": "bud", "kind": "static", "parent": "left" }
  ]
};)
(func $game.update
  (call $scene.despawn (i32.const 2) (i32.const 16))
  (call $scene.despawn (i32.const 2) (i32.const 16)))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"leaf","parent":"left","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"root","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"left","parent":"root","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"right","parent":"root","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":5,"kind":"static","material":"","model":"","name":"bud","parent":"left","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":5,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"despawn","id":2,"kind":"static","name":"root"},{"event":"despawn","id":3,"kind":"static","name":"left"},{"event":"despawn","id":1,"kind":"static","name":"leaf"},{"event":"despawn","id":5,"kind":"static","name":"bud"},{"event":"despawn","id":4,"kind":"static","name":"right"}],"tick":1}
;)
