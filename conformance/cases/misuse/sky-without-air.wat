(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "A sky of no thickness.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; 1 0.0 0.0 0.0 0.0 0.0 3
(data (i32.const 16) "\01\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\03\00\00\00")
(func $game.draw
  (call $draw.effects (i32.const 16) (i32.const 7)))
