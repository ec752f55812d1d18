(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#checking-invariants",
  "about": "An invariant that holds every third tick is reported each time that it begins to fail.",
  "invariants": ["sound"],
  "scenario": { "ticks": 4, "invariants": ["sound"] },
  "expect": { "report": { "verdict": "fail" } }
};)
(func $game.holds (param i32) (result i32)
  (i64.eqz (i64.rem_u (call $run.tick) (i64.const 3))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"detail":"predicate returned false","event":"invariant_violation","name":"sound"}],"tick":1}
{"entities":[],"events":[],"tick":2}
{"entities":[],"events":[],"tick":3}
{"entities":[],"events":[{"detail":"predicate returned false","event":"invariant_violation","name":"sound"}],"tick":4}
;)
