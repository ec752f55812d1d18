(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#exact-saves",
  "about": "Exact text is counted and kept, across a restore, while `read` gives the canonical form. Bad text is an error to handle.",
  "scenario": {"ticks": 2},
  "restore_at": 1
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
  (call $saves.write-exact (str "s") (str "{\"z\": 3.0,\"a\":1e+06}") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $saves.write-exact (str "s") (str "{\"a\":}") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $saves.write-exact (str "../s") (str "{}") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $saves.write (str "t") (str "{\"z\": 3.0,\"a\":1e+06}"))
  (i32.const 0))
(func $game.update
  (call $saves.read-exact (str "s") (i32.const 16))
  (call $expect-text (i32.const 20) (str "{\"z\": 3.0,\"a\":1e+06}"))
  (call $saves.read (str "s") (i32.const 16))
  (call $expect-text (i32.const 20) (str "{\"a\":1000000,\"z\":3}"))
  (call $saves.read-exact (str "t") (i32.const 16))
  (call $expect-text (i32.const 20) (str "{\"a\":1000000,\"z\":3}"))
  (call $saves.read-exact (str "u") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"},{"bytes":20,"event":"save_write","name":"s"},{"bytes":19,"event":"save_write","name":"t"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
;)
