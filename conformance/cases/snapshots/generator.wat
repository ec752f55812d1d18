(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#what-a-snapshot-holds",
  "about": "The generator goes on where it was.",
  "scenario": { "ticks": 3, "seed": 1 },
  "restore_at": 1
};)
(func $expect64 (param i64 i64)
  (if (i64.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then (call $expect64 (call $random.next-u64) (i64.const 12966619160104079557))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then (call $expect64 (call $random.next-u64) (i64.const 9600361134598540522))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then (call $expect64 (call $random.next-u64) (i64.const 10590380919521690900))))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
{"entities":[],"events":[{"event":"checked"}],"tick":3}
;)
