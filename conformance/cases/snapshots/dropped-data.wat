(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#what-a-snapshot-holds",
  "about": "A data segment that was dropped stays dropped, so reading it in tick 3 traps.",
  "scenario": { "ticks": 3 },
  "restore_at": 1,
  "expect": { "failure": { "export": "game.update", "kind": "trap", "tick": 3 } }
};)
(data $word "gone")
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then (data.drop $word)))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then (memory.init $word (i32.const 32) (i32.const 0) (i32.const 4)))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
;)
