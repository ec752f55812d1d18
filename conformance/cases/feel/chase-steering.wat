(;{
  "vitrine": "case/1",
  "rule": "docs/feel.md#a-third-person-camera",
  "about": "Turning right lowers the yaw, the pitch stays within its limits, a stick follows at once, and the camera trails its target.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [4, 4], "tick_rate": 10},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "fov_deg": 90}, "background": "#000000", "entities": [{"name": "hero", "kind": "static"}]}
  },
  "scenario": {"ticks": 3},
  "restore_at": 1,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $near (param $at i32) (param $wanted f32)
  (if (i32.eqz (f32.lt (f32.abs (f32.sub (f32.load (local.get $at)) (local.get $wanted))) (f32.const 0.0001)))
    (then unreachable)))
(func $game.init (result i32)
  (call $feel.chase (i32.const 1) (f32.const 6) (f32.const 0) (f32.const 1) (f32.const 0.1) (f32.const -30) (f32.const 75) (i32.const 0) (i32.const 0))
  (i32.const 0))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $feel.turn (f32.const 450) (f32.const 200))
      (call $feel.angles (i32.const 16))
      (call $near (i32.const 16) (f32.const -90))
      (call $near (i32.const 20) (f32.const -30))
      (call $near (i32.const 24) (f32.const 6))
      (call $feel.relative (f32.const 3) (f32.const 4) (i32.const 16))
      (call $near (i32.const 16) (f32.const 0.8))
      (call $near (i32.const 20) (f32.const 0))
      (call $near (i32.const 24) (f32.const 0.6))
      (call $scene.set-position (i32.const 1) (f32.const 0) (f32.const 0) (f32.const 8))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $view.camera (i32.const 16))
      (call $near (i32.const 16) (f32.const -5.19615))
      (call $near (i32.const 20) (f32.const -2))
      (call $near (i32.const 24) (f32.const 6))
      (call $near (i32.const 28) (f32.const 0))
      (call $near (i32.const 32) (f32.const 1))
      (call $near (i32.const 36) (f32.const 6)))))
