(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#cameras",
  "about": "The camera looks at its own position.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (drop (call $view.sees-sphere (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (i32.const 0) (f32.const 60) (f32.const 1) (f32.const 9)
    (f32.const 4) (f32.const 3) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 1))))
