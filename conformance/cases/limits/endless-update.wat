(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in tick 2 runs out of fuel, and the ticks before it are kept.",
  "scenario": { "ticks": 5 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 2 } }
};)
(func $game.update
  (loop $forever (br_if $forever (i64.eq (i64.const 2) (call $run.tick)))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
;)
