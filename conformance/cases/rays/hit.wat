(;{
  "vitrine": "case/1",
  "rule": "docs/rays.md#rays",
  "about": "A ray meets a turned and stretched quad from either side, within its reach, and where the game has just put it.",
  "entities": [{"name": "wall", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -4], "rotation_deg": [0, 45, 0], "scale": [4, 1, 1]}],
  "expect": {"report": {"verdict": "pass"}}
};)
;; At 16: whether it hit; 20: the point; 32: the distance; 36: the normal; 48: the entity; 52: the name.
(func $near (param $at i32) (param $wanted f32)
  (if (i32.eqz (f32.lt (f32.abs (f32.sub (f32.load (local.get $at)) (local.get $wanted))) (f32.const 0.0001)))
    (then unreachable)))
(func $is (param $at i32) (param $wanted i32)
  (if (i32.ne (i32.load (local.get $at)) (local.get $wanted)) (then unreachable)))
(func $game.update
  ;; The quad lies in the plane x + z = -4.
  (call $rays.cast (f32.const 1) (f32.const 0.25) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -7) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $near (i32.const 20) (f32.const 1))
  (call $near (i32.const 24) (f32.const 0.25))
  (call $near (i32.const 28) (f32.const -5))
  (call $near (i32.const 32) (f32.const 5))
  (call $near (i32.const 36) (f32.const 0.70711))
  (call $near (i32.const 40) (f32.const 0))
  (call $near (i32.const 44) (f32.const 0.70711))
  (call $is (i32.const 48) (i32.const 1))
  (call $rays.cast (f32.const 1) (f32.const 0.25) (f32.const -9) (f32.const 0) (f32.const 0) (f32.const 1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $near (i32.const 32) (f32.const 4))
  (call $near (i32.const 36) (f32.const -0.70711))
  (call $near (i32.const 40) (f32.const 0))
  (call $near (i32.const 44) (f32.const -0.70711))
  (call $rays.cast (f32.const 1) (f32.const 0.25) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 4.99) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $is (i32.const 16) (i32.const 0))
  (call $rays.cast (f32.const 1) (f32.const 0.75) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $is (i32.const 16) (i32.const 0))
  (call $scene.set-position (i32.const 1) (f32.const 0) (f32.const 0.5) (f32.const -6))
  (call $rays.cast (f32.const 1) (f32.const 0.75) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $is (i32.const 16) (i32.const 1))
  (call $near (i32.const 32) (f32.const 7)))
