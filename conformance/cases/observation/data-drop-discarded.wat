(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "A data segment that a predicate drops is still there for the game.",
  "invariants": ["sound"],
  "scenario": { "invariants": ["sound"] }
};)
(data $word "kept")
(func $game.holds (param i32) (result i32)
  (data.drop $word)
  (i32.const 1))
(func $game.update
  (memory.init $word (i32.const 32) (i32.const 0) (i32.const 4))
  (call $trace.emit (i32.const 32) (i32.const 4) (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"kept"}],"tick":1}
;)
