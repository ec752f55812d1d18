(;{
  "vitrine": "case/1",
  "rule": "docs/spec/physics.md#changes",
  "about": "A prefab's are in file order, though a parent is spawned first.",
  "files": {
    "assets/prefabs/sign.prefab.json": {"vitrine": "prefab/1", "footprint": [1, 1], "entities": [{"name": "a", "kind": "static", "parent": "b", "body": "fixed", "joint": [{"type": "ball", "to": "b"}, {"type": "fixed"}]}, {"name": "b", "kind": "static", "collider": "box"}]}
  },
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
(func $game.update
  (call $scene.spawn-prefab (str "sign") (str "") (f32.const 0) (f32.const 0) (f32.const 0) (i32.const 0) (i32.const 32))
  (call $told (str "{\"bodies\":[[2,{\"body\":\"fixed\"}],[1,{\"collider\":\"box\"}]],\"joints\":[[2,1,{\"type\":\"ball\"}],[2,0,{\"type\":\"fixed\"}]]}")))
