(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#what-a-snapshot-holds",
  "about": "A save written before the snapshot can be read after it.",
  "scenario": { "ticks": 2 },
  "restore_at": 1
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then (call $saves.write (str "best") (str "{ \"score\": 7.0 }"))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $saves.read (str "best") (i32.const 16))
      (call $trace.emit (str "read") (i32.load (i32.const 20)) (i32.load (i32.const 24))))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"bytes":11,"event":"save_write","name":"best"}],"tick":1}
{"entities":[],"events":[{"event":"read","score":7}],"tick":2}
;)
