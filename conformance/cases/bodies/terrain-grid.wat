(;{
  "vitrine": "case/1",
  "rule": "docs/spec/physics.md#shapes",
  "about": "3 by 3 samples, 0.5 apart, around (1, 2, 3), with the heights 0 to 8. An unknown one is empty.",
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
(data (i32.const 64) "\01\00\00\00\00\00\00\3f\02\00\00\00\00\00\80\3f\00\00\00\40\00\00\40\40\03\00\00\00\02\00\00\00")
(data (i32.const 1024) "\00\00\00\00\00\00\80\3f\00\00\00\40\00\00\40\40\00\00\80\40\00\00\a0\40\00\00\c0\40\00\00\e0\40\00\00\00\41")
(func $game.update
  (call $terrain.create (str "my:hill") (i32.const 3) (i32.const 3) (i32.const 1024) (i32.const 9) (i32.const 64) (i32.const 8))
  (call $bodies.terrain-grid (str "my:hill") (i32.const 16))
  (call $same (i32.const 16) (i32.const 4) (str "\03\00\00\00\03\00\00\00\00\00\00\3f\00\00\80\3f\00\00\00\40\00\00\40\40\00\00\00\00\00\00\80\3f\00\00\00\40\00\00\40\40\00\00\80\40\00\00\a0\40\00\00\c0\40\00\00\e0\40\00\00\00\41"))
  (call $bodies.terrain-grid (str "my:other") (i32.const 16))
  (call $same (i32.const 16) (i32.const 4) (str "")))
