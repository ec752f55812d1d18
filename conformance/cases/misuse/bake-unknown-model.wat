(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#impostors",
  "about": "There is nothing to bake.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $assets.bake-impostor (str "my:far") (str "nothing") (str "") (i32.const 8) (i32.const 8) (f32.const 0) (i32.const 16) (i32.const 0)))
