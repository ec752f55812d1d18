(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#billboards",
  "about": "A position is NaN.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; nan 0.0 0.0 1.0 1.0 0.5 0.0 1.0 0.0 0.0 1.0 0.0 0.0 1.0 1.0
(data (i32.const 16) "\00\00\c0\7f\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f\00\00\00\3f\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f")
(func $game.draw
  (call $draw.billboards (str "") (i32.const 16) (i32.const 0) (i32.const 16) (i32.const 15)))
