(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#depth",
  "about": "9 + 95,324 * 11 = 1,048,573 fits the default depth."
};)
;; A frame of 8 + 1 local + a stack of 2 + 2 / 4 values = 11.
(func $down (param $n i32)
  (if (local.get $n) (then (call $down (i32.sub (local.get $n) (i32.const 1))))))
;; A frame of 8 + a stack of 1 + 1 / 4 values = 9.
(func $game.update (call $down (i32.const 95323)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
;)
