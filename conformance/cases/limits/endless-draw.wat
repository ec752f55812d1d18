(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in draw runs out of its own fuel, and the trace is still whole.",
  "expect": { "failure": { "export": "game.draw", "kind": "limit", "limit": "observation_fuel", "tick": 0 } }
};)
(func $game.draw (loop $forever (br $forever)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
;)
