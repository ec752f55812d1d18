(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#random-test-vectors",
  "about": "The first draws of seed 1.",
  "scenario": { "seed": 1 }
};)
(func $expect64 (param i64 i64)
  (if (i64.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $expect64 (call $random.next-u64) (i64.const 12966619160104079557))
  (call $expect64 (call $random.next-u64) (i64.const 9600361134598540522))
  (call $expect64 (call $random.next-u64) (i64.const 10590380919521690900))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
