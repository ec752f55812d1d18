(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#saved-up-fuel",
  "about": "However long it rests, a tick of 10,071 passes ten times 1007.",
  "kinds": ["*"],
  "limits": {"fuel": 1007},
  "scenario": {"ticks": 3},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "tick": 3, "limit": "fuel"}}
};)
;; Each tick turns the loop as often as this table says: 1, 1, 1258.
(data (i32.const 16) "\00\00\01\00\01\00\ea\04")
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
;)
