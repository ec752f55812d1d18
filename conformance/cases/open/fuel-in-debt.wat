(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#saved-up-fuel",
  "about": "A game that is in debt still gets `fuel`, and what a quiet tick leaves it can spend.",
  "kinds": ["*"],
  "limits": {"fuel": 1007},
  "scenario": {"ticks": 5},
  "restore_at": 2
};)
;; Each tick turns the loop as often as this table says: 1257, 125, 1, 249, 125.
(data (i32.const 16) "\00\00\e9\04\7d\00\01\00\f9\00\7d\00")
(global $tick (mut i32) (i32.const 0))
(func $game.update (local $n i32)
  (global.set $tick (i32.add (global.get $tick) (i32.const 2))) ;; 4
  (local.set $n (i32.load16_u offset=16 (global.get $tick))) ;; 3
  (loop $again ;; 8 a turn
    (br_if $again (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
{"entities":[],"events":[],"tick":3}
{"entities":[],"events":[],"tick":4}
{"entities":[],"events":[],"tick":5}
;)
