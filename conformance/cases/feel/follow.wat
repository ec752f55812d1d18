(;{
  "vitrine": "case/1",
  "rule": "docs/feel.md#the-camera",
  "about": "With a lag of one tick the camera halves its distance in each, also after a restore.",
  "files": {
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": "2d", "entities": [{"name": "hero", "kind": "static"}]}
  },
  "scenario": {"ticks": 4},
  "restore_at": 2,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.init (result i32)
  (call $feel.follow (i32.const 1) (f32.const 0.05) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (i32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0))
  (i32.const 0))
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const 64) (f32.const 0) (f32.const 0))
  (call $view.camera (i32.const 16))
  (if (f32.ne (f32.load (i32.const 16))
        (f32.convert_i64_u (i64.sub (i64.const 64) (i64.shr_u (i64.const 128) (call $run.tick)))))
    (then unreachable)))
