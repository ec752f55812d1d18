(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#canonical-json",
  "about": "With a json_depth of 3, three levels are traced and four end the run.",
  "scenario": { "ticks": 2 },
  "limits": { "vitrine": "limits/1", "json_depth": 3 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "json_depth", "tick": 2 } }
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then (call $trace.emit (str "e") (str "{\"a\":[[]]}"))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then (call $trace.emit (str "e") (str "{\"a\":[[[]]]}")))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"a":[[]],"event":"e"}],"tick":1}
;)
