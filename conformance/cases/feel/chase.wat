(;{
  "vitrine": "case/1",
  "rule": "docs/spec/feel.md#the-chasing-camera",
  "about": "The camera stops 1.25 * 0.1 * sqrt(3) short of a wall, and once that is hidden goes a quarter of the way out in each tick, also after a restore.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [4, 4], "tick_rate": 10},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "fov_deg": 90}, "background": "#000000", "entities": [
      {"name": "hero", "kind": "static", "model": "vitrine:quad", "position": [0, 0, 0], "scale": [1, 4, 1]},
      {"name": "wall", "kind": "static", "model": "vitrine:quad", "position": [0, 0, 3], "scale": [9, 9, 1]}
    ]}
  },
  "scenario": {"ticks": 3},
  "restore_at": 2,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $near (param $at i32) (param $wanted f32)
  (if (i32.eqz (f32.lt (f32.abs (f32.sub (f32.load (local.get $at)) (local.get $wanted))) (f32.const 0.0001)))
    (then unreachable)))
(func $game.init (result i32)
  (call $feel.chase (i32.const 1) (f32.const 6) (f32.const 0) (f32.const 1) (f32.const 0) (f32.const -30) (f32.const 75) (i32.const 0) (i32.const 0))
  (i32.const 0))
(func $game.update
  (call $view.camera (i32.const 16))
  (call $near (i32.const 16) (f32.const 0))
  (call $near (i32.const 20) (f32.const 1))
  (call $near (i32.const 28) (f32.const 0))
  (call $near (i32.const 32) (f32.const 1))
  (call $near (i32.const 36) (f32.const 0))
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $near (i32.const 24) (f32.const 2.78349))
      (call $scene.set-visible (i32.const 2) (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $near (i32.const 24) (f32.const 3.58762))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $near (i32.const 24) (f32.const 4.19072)))))
