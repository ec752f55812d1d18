(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#exact-saves",
  "about": "A save that the run begins with keeps its text.",
  "scenario": {"saves": {"old": [3.0]}},
  "expect": {"report": {"verdict": "pass"}}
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
  (call $saves.read-exact (str "old") (i32.const 16))
  (call $expect-text (i32.const 20) (str "[3.0]"))
  (call $saves.read (str "old") (i32.const 16))
  (call $expect-text (i32.const 20) (str "[3]"))
  (i32.const 0))
