(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#memory",
  "about": "Growing past the memory's declared maximum returns -1, however much is asked for."
};)
(memory $memory 2 3)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $expect (memory.grow (i32.const 2)) (i32.const -1))
  (call $expect (memory.grow (i32.const -1)) (i32.const -1))
  (call $expect (memory.grow (i32.const 1)) (i32.const 2))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
