(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "A tick may spend all of its fuel, and the next has as much again.",
  "scenario": { "ticks": 2 },
  "limits": { "vitrine": "limits/1", "fuel": 2168 }
};)
;; 2 + 800 + 10 + 35 + 320 + 1001 = 2168
(func $game.update (local $n i32)
  (local.set $n (i32.const 100)) ;; 2
  (loop $again ;; 100 * (4 + 4)
    (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
  (drop (i32.div_u (i32.const 6) (i32.const 3))) ;; 2 + 8
  (memory.fill (i32.const 16) (i32.const 0) (i32.const 100)) ;; 3 + 20 + 12
  (drop (call $run.tick)) ;; 20 + 300
  (drop (memory.grow (i32.const 1)))) ;; 1 + 1000
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
;)
