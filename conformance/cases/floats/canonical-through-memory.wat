(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#floats",
  "about": "A NaN from arithmetic is canonical after a global, a call and a store. A stored payload is kept."
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(global $kept (mut f32) (f32.const 0))
(func $store (param f32)
  (f32.store (i32.const 16) (local.get 0)))
(func $game.init (result i32)
  (global.set $kept (f32.div (f32.load (i32.const 0)) (f32.load (i32.const 0))))
  (i32.const 0))
(func $game.update
  (call $store (global.get $kept))
  (call $expect (i32.load (i32.const 16)) (i32.const 0x7fc00000))
  (call $store (f32.const -nan:0x123))
  (call $expect (i32.load (i32.const 16)) (i32.const 0xff800123))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
;)
