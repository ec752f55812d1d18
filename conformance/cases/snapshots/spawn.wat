(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#what-a-snapshot-holds",
  "about": "Spawned entities and their names come back, and the id of a despawned one is not reused.",
  "scenario": { "ticks": 2 },
  "restore_at": 1
};)
(func $game.update
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (i64.store (i32.const 1008) (i64.load (ref-str "coin"))) ;; name
  (i32.store8 (i32.const 1088) (i32.const 1)) ;; visible
  (call $scene.spawn (i32.const 1000) (i32.const 16))
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $scene.spawn (i32.const 1000) (i32.const 16))
      (call $scene.despawn (i32.const 2) (i32.const 16)))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"coin","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"spawn","id":1,"kind":"static","name":"coin"},{"event":"spawn","id":2,"kind":"static","name":"coin#2"},{"event":"despawn","id":2,"kind":"static","name":"coin#2"}],"tick":1}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"coin","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"coin#3","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"spawn","id":3,"kind":"static","name":"coin#3"}],"tick":2}
;)
