(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#what-a-snapshot-holds",
  "about": "A counter in an unexported global survives a restore, and init does not run again.",
  "scenario": { "ticks": 3 },
  "restore_at": 1
};)
(global $count (mut i32) (i32.const 0))
(func $game.init (result i32)
  (global.set $count (i32.add (global.get $count) (i32.const 10)))
  (i32.const 0))
(func $game.update
  (global.set $count (i32.add (global.get $count) (i32.const 1)))
  (if (i32.eq (global.get $count) (i32.const 13))
    (then (call $trace.emit (str "third") (str "{\"b\": 1.0, \"a\": \"<\"}")))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
{"entities":[],"events":[{"a":"\u003c","b":1,"event":"third"}],"tick":3}
;)
