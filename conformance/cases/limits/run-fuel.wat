(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Each tick costs 504 with its memory, and tick 0 costs 1525. At 1001 more a tick, the third passes a run_fuel of 4500.",
  "scenario": { "ticks": 5 },
  "limits": { "vitrine": "limits/1", "run_fuel": 4500 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "run_fuel", "tick": 3 } }
};)
(func $game.update
  (drop (memory.grow (i32.const 0))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
;)
