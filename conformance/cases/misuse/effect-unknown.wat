(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "There is no such effect.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; 99
(data (i32.const 16) "\63\00\00\00")
(func $game.draw
  (call $draw.effects (i32.const 16) (i32.const 1)))
