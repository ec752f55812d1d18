(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#materials",
  "about": "A roughness of 2.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
;; 8 0.0 2.0
(data (i32.const 16) "\08\00\00\00\00\00\00\00\00\00\00\40")
(func $game.update
  (call $assets.set-material (str "my:paint") (str "") (i32.const 16) (i32.const 3)))
