(;{
  "vitrine": "case/1",
  "rule": "docs/snapshots.md#what-a-snapshot-holds",
  "about": "An invariant that fails at the snapshot is not reported again until it has held.",
  "invariants": ["sound"],
  "files": { "vitrine.json": { "vitrine": "project/1", "name": "case", "invariants": ["sound"] } },
  "scenario": { "ticks": 4 },
  "restore_at": 1,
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
