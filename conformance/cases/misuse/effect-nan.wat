(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "The depth of the shadows is NaN.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; 3 nan
(data (i32.const 16) "\03\00\00\00\00\00\c0\7f")
(func $game.draw
  (call $draw.effects (i32.const 16) (i32.const 2)))
