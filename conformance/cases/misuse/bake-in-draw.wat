(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#impostors",
  "about": "Baking changes the run.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
(func $game.draw
  (call $assets.bake-impostor (str "my:far") (str "vitrine:quad") (str "") (i32.const 8) (i32.const 8) (f32.const 0) (i32.const 16) (i32.const 0)))
