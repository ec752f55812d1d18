(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "Effects need linear light.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "direct", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; 3 60.0
(data (i32.const 16) "\03\00\00\00\00\00\70\42")
(func $game.draw
  (call $draw.effects (i32.const 16) (i32.const 2)))
