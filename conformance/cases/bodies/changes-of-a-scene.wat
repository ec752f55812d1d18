(;{
  "vitrine": "case/1",
  "rule": "docs/spec/physics.md#changes",
  "about": "A scene's declarations are told once, with their joints' ends as ids.",
  "entities": [
    {"name": "plain", "kind": "static"},
    {"name": "lamp", "kind": "static", "body": "dynamic", "joint": {"type": "rope", "to": "hook"}},
    {"name": "hook", "kind": "static", "collider": {"shape": "ball", "radius": 1.0}}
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
(func $told (param i32 i32)
  (call $bodies.changes (i32.const 16))
  (call $same (i32.const 16) (i32.const 1) (local.get 0) (local.get 1)))
(func $behaviour.construct (param i32 i32)
  (call $told (str "{\"bodies\":[[2,{\"body\":\"dynamic\"}],[3,{\"collider\":{\"radius\":1,\"shape\":\"ball\"}}]],\"joints\":[[2,3,{\"type\":\"rope\"}]],\"scene\":true}"))
  (call $told (str "")))
