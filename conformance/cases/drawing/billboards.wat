(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#billboards",
  "about": "A billboard takes its tint, and is shifted by its offset.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "direct", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "render": { "picture": ["rkgk"], "colors": { "k": "#000000", "r": "#ff0000", "g": "#00ff00" } }
};)
;; -2.0 0.0 0.0 1.0 1.0 0.5 0.0 1.0 0.0 0.0 1.0 0.0 0.0 1.0 1.0 0.0 0.0 0.0 1.0 1.0 0.5 0.0 0.0 1.0 0.0 1.0 0.0 0.0 1.0 1.0
(data (i32.const 16) "\00\00\00\c0\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f\00\00\00\3f\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f\00\00\00\3f\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f")
(func $game.draw
  (call $draw.billboards (str "") (i32.const 16) (i32.const 0) (i32.const 16) (i32.const 30)))
