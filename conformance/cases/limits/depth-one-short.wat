(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#depth",
  "about": "Frames of 9 + 100 * 11 do not fit a depth of 1108.",
  "limits": { "vitrine": "limits/1", "depth": 1108 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "depth", "tick": 1 } }
};)
;; A frame of 8 + 1 local + a stack of 2 + 2 / 4 values = 11.
(func $down (param $n i32)
  (if (local.get $n) (then (call $down (i32.sub (local.get $n) (i32.const 1))))))
;; A frame of 8 + a stack of 1 + 1 / 4 values = 9.
(func $game.update (call $down (i32.const 99)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
;)
