(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#first-update",
  "about": "An entity spawned in tick 1 is first updated in tick 2. The frame of ann shows how many were updated.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "scenario": { "ticks": 2 }
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (i64.store (i32.const 1000) (i64.load (ref-str "bot"))) ;; the template's kind
      (i32.store8 (i32.const 1088) (i32.const 1)) ;; visible
      (call $scene.spawn (i32.const 1000) (i32.const 16)))))
(func $behaviour.update (param $ids i32) (param $count i32)
  (call $scene.set-frame (i32.const 1) (local.get $count)))
(;trace
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"frame":1,"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"bot","material":"","model":"","name":"bot_2","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"spawn","id":2,"kind":"bot","name":"bot_2"}],"tick":1}
{"entities":[{"frame":2,"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"bot","material":"","model":"","name":"bot_2","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":2}
;)
