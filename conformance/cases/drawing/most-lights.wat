(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "A frame holds 64 lights.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "render": { "picture": ["k"], "colors": { "k": "#000000" } }
};)
;; 5 0.0 0.0 0.0 1.0 1.0 1.0 5.0
(data (i32.const 16) "\05\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f\00\00\80\3f\00\00\a0\40")
(func $game.draw
  (local $done i32)
  (loop $again (call $draw.effects (i32.const 16) (i32.const 8))
    (br_if $again (i32.lt_u (local.tee $done (i32.add (local.get $done) (i32.const 1))) (i32.const 64)))))
