(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#tick-0",
  "about": "Tick 0 constructs, finishes the load, runs init and checks the invariants. It updates nothing.",
  "kinds": ["bot"],
  "invariants": ["sound"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "scenario": { "invariants": ["sound"] },
  "expect": { "report": { "verdict": "fail" } }
};)
(func $behaviour.construct (param i32 i32)
  (call $trace.emit (str "construct") (str "")))
(func $game.init (result i32)
  (call $trace.emit (str "init") (str ""))
  (i32.const 0))
(func $game.update
  (call $trace.emit (str "update") (str "")))
(func $game.holds (param i32) (result i32)
  (i32.const 0))
(;trace
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"construct"},{"entities":1,"event":"scene_load","scene":"main"},{"event":"init"},{"detail":"predicate returned false","event":"invariant_violation","name":"sound"}],"tick":0}
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"update"}],"tick":1}
;)
