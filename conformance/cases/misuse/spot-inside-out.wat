(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "The inner cone is wider than the outer.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; 6 0.0 0.0 0.0 1.0 1.0 1.0 5.0 0.0 -1.0 0.0 1.0 0.5
(data (i32.const 16) "\06\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f\00\00\80\3f\00\00\a0\40\00\00\00\00\00\00\80\bf\00\00\00\00\00\00\80\3f\00\00\00\3f")
(func $game.draw
  (call $draw.effects (i32.const 16) (i32.const 13)))
