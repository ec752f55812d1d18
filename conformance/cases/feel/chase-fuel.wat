(;{
  "vitrine": "case/1",
  "rule": "docs/feel.md#a-third-person-camera",
  "about": "The camera's rays are paid from the tick's fuel.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [4, 4], "tick_rate": 10},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "fov_deg": 90}, "background": "#000000", "entities": [{"name": "hero", "kind": "static"}]}
  },
  "limits": {"fuel": 9000},
  "expect": {"failure": {"export": "end-of-tick", "kind": "limit", "limit": "fuel", "tick": 1}}
};)
(func $game.update
  (call $feel.chase (i32.const 1) (f32.const 6) (f32.const 0) (f32.const 1) (f32.const 0) (f32.const -30) (f32.const 75) (i32.const 0) (i32.const 0)))
