(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#scene-loads",
  "about": "Loading an unknown scene returns an error and changes nothing.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }]
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $scene.load (str "nowhere") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"checked"}],"tick":1}
;)
