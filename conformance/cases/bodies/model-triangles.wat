(;{
  "vitrine": "case/1",
  "rule": "docs/physics.md#a-models-triangles",
  "about": "A made model's second part follows its first, with its indices moved on. An unknown model has none.",
  "expect": {"report": {"ok": true}}
};)
;; Traps unless the list or the string at an address, of items of a size, has these bytes.
(func $same (param $list i32) (param $size i32) (param $at i32) (param $left i32)
  (if (i32.ne (i32.mul (i32.load offset=4 (local.get $list)) (local.get $size)) (local.get $left)) (then unreachable))
  (loop $next
    (if (local.get $left) (then
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (if (i32.ne (i32.load8_u (i32.add (i32.load (local.get $list)) (local.get $left)))
                  (i32.load8_u (i32.add (local.get $at) (local.get $left)))) (then unreachable))
      (br $next)))))
(data (i32.const 256) "\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\40\00\00\00\00")
(data (i32.const 320) "\00\00\00\00\01\00\00\00\02\00\00\00")
;; 9 numbers at 256, and 3 indices at 320.
(func $part (param $at i32)
  (i64.store (local.get $at) (i64.const 0x9_0000_0100))
  (i64.store offset=32 (local.get $at) (i64.const 0x3_0000_0140)))
(func $game.update
  (call $part (i32.const 1024))
  (call $part (i32.const 1072))
  (call $assets.set-model (str "my:pair") (i32.const 1024) (i32.const 2))
  (call $assets.model-triangles (str "my:pair") (i32.const 16))
  (call $same (i32.const 20) (i32.const 4) (str "\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\40\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\40\00\00\00\00"))
  (call $same (i32.const 28) (i32.const 4) (str "\00\00\00\00\01\00\00\00\02\00\00\00\03\00\00\00\04\00\00\00\05\00\00\00"))
  (call $assets.model-triangles (str "my:other") (i32.const 16))
  (if (i32.load8_u (i32.const 16)) (then unreachable)))
