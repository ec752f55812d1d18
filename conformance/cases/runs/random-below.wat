(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#random-test-vectors",
  "about": "The first throws of a die with seed 1.",
  "scenario": { "seed": 1 }
};)
(func $expect64 (param i64 i64)
  (if (i64.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $expect64 (call $random.below (i64.const 6)) (i64.const 4))
  (call $expect64 (call $random.below (i64.const 6)) (i64.const 3))
  (call $expect64 (call $random.below (i64.const 6)) (i64.const 3))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
