(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#what-a-snapshot-holds",
  "about": "A page of initial data that the game has zeroed stays zero.",
  "scenario": { "ticks": 2 },
  "restore_at": 1
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(data (i32.const 0x2000) "data")
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then (i32.store (i32.const 0x2000) (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $expect (i32.load (i32.const 0x2000)) (i32.const 0))
      (call $trace.emit (str "checked") (str "")))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
;)
