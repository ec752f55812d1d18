(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#game-invariants",
  "about": "With `*`, any name is taken, and `holds` gets its place among the game invariants of the run.",
  "invariants": ["known", "*"],
  "scenario": {"invariants": ["finite_positions", "late", "within_bounds", "known"]},
  "expect": {"report": {"verdict": "fail"}}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
;; The string or list whose address and length lie at $pair must have these bytes.
(func $expect-text (param $pair i32) (param $text i32) (param $length i32)
  (call $expect (i32.load offset=4 (local.get $pair)) (local.get $length))
  (loop $next
    (if (local.get $length)
      (then
        (local.set $length (i32.sub (local.get $length) (i32.const 1)))
        (call $expect
          (i32.load8_u (i32.add (i32.load (local.get $pair)) (local.get $length)))
          (i32.load8_u (i32.add (local.get $text) (local.get $length))))
        (br $next)))))
(func $game.init (result i32)
  (call $run.invariants (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "late"))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 8)) (str "known"))
  (i32.const 0))
(func $game.holds (param i32) (result i32)
  (i32.eqz (local.get 0)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"},{"detail":"predicate returned false","event":"invariant_violation","name":"known"}],"tick":0}
{"entities":[],"events":[],"tick":1}
;)
