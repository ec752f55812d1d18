(;{
  "vitrine": "case/1",
  "rule": "docs/rays.md#what-counts",
  "about": "Tags pick hidden entities too, `ignore` takes descendants, a hitbox plays no part, and the lower id wins a tie.",
  "entities": [{"name": "glass", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -1], "visible": false, "tags": ["glass"]}, {"name": "hero", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -2]}, {"name": "sword", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -1], "parent": "hero"}, {"name": "wall", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -4], "hitbox": [[5, 5, 5], [6, 6, 6]]}, {"name": "twin", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -4]}],
  "expect": {"report": {"verdict": "pass"}}
};)
;; At 16: whether it hit; 20: the point; 32: the distance; 36: the normal; 48: the entity; 52: the name.
(func $is (param $at i32) (param $wanted i32)
  (if (i32.ne (i32.load (local.get $at)) (local.get $wanted)) (then unreachable)))
(func $game.update
  (call $rays.cast (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $is (i32.const 48) (i32.const 2))
  (call $rays.cast (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (ref-str "glass") (i32.const 1) (i32.const 16))
  (call $is (i32.const 48) (i32.const 1))
  (call $rays.cast (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 2) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $is (i32.const 48) (i32.const 4))
  (call $rays.cast (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (ref-str "absent") (i32.const 1) (i32.const 16))
  (call $is (i32.const 16) (i32.const 0)))
