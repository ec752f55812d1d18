(;{
  "vitrine": "case/1",
  "rule": "docs/files.md#comparison-expectations",
  "about": "The game's own state is asked for as entity 0, and is not traced.",
  "scenario": {"expect": [{"tick": 1, "path": "game.scores.1", "op": "==", "value": 7}]},
  "expect": {"report": {"verdict": "pass"}}
};)
(func $behaviour.states (param $ids i32) (param $count i32) (result i32)
  (if (i32.or (i32.load (local.get $ids)) (i32.ne (local.get $count) (i32.const 1))) (then unreachable))
  (ref-str "{\"scores\": [3, 7]}"))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
;)
