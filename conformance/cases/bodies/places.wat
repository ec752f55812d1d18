(;{
  "vitrine": "case/1",
  "rule": "docs/spec/physics.md#places",
  "about": "An entity without a parent, one with a parent, and one that does not exist; and a box that no scale has touched.",
  "entities": [
    {"name": "a", "kind": "static", "position": [1, 2, 3], "scale": [2, 2, 2], "hitbox": [[0, 0, 0], [4, 5, 6]]},
    {"name": "b", "kind": "static", "parent": "a", "position": [1, 0, 0]}
  ],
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
(data (i32.const 64) "\01\00\00\00\02\00\00\00\09\00\00\00")
(func $game.update
  (call $bodies.places (i32.const 64) (i32.const 3) (i32.const 16))
  (call $same (i32.const 16) (i32.const 4) (str "\01\00\00\00\00\00\80\3f\00\00\00\40\00\00\40\40\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\00\40\00\00\00\40\00\00\00\40\02\00\00\00\01\00\00\00\00\00\00\40\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\40\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\40\00\00\40\40\00\00\00\40\00\00\40\40\00\00\00\00"))
  (call $bodies.local-bounds (i32.const 1) (i32.const 32))
  (if (f32.ne (f32.load (i32.const 48)) (f32.const 4)) (then unreachable))
  (call $bodies.local-bounds (i32.const 2) (i32.const 32))
  (if (i32.load8_u (i32.const 32)) (then unreachable)))
