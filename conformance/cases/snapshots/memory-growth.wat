(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#restoring",
  "about": "Grown memory comes back with its size and contents, and pages grown later are zero.",
  "scenario": { "ticks": 2 },
  "restore_at": 1
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (drop (memory.grow (i32.const 2)))
      (i32.store (i32.const 0x3fffc) (i32.const 77))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $expect (memory.grow (i32.const 1)) (i32.const 4))
      (call $expect (i32.load (i32.const 0x3fffc)) (i32.const 77))
      (call $expect (i32.load (i32.const 0x40000)) (i32.const 0))
      (call $trace.emit (str "checked") (str "")))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
;)
