(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "With a run_ticks of 2, tick 3 fails.",
  "scenario": { "ticks": 5 },
  "limits": { "vitrine": "limits/1", "run_ticks": 2 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "run_ticks", "tick": 3 } }
};)
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
;)
