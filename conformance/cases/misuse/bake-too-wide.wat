(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#impostors",
  "about": "The texture would be 8192 pixels wide.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $assets.bake-impostor (str "my:far") (str "vitrine:quad") (str "") (i32.const 64) (i32.const 1024) (f32.const 0) (i32.const 16) (i32.const 0)))
