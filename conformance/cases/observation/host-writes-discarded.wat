(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "What an import writes to memory during a predicate is thrown away too.",
  "invariants": ["sound"],
  "scenario": { "invariants": ["sound"] }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.holds (param i32) (result i32)
  (call $run.name (i32.const 32))
  (i32.const 1))
(func $game.update
  (call $expect (i32.load (i32.const 36)) (i32.const 0))
  (call $expect (i32.load (i32.const 0x10000)) (i32.const 0))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
