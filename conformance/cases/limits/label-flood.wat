(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#text-and-lines",
  "about": "Huge labels without end.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "limit", "limit": "glyph_texels", "tick": 0 } }
};)
;; 1 0 0 0 1 0.0 0.0 0.0 512.0 1.0 1.0 1.0 1.0 1.0 0 0
(data (i32.const 16) "\01\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\01\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\44\00\00\80\3f\00\00\80\3f\00\00\80\3f\00\00\80\3f\00\00\80\3f\00\00\00\00\00\00\00\00")
(func $game.draw
  (loop $forever (call $draw.marks (i32.const 16) (i32.const 16) (str "W")) (br $forever)))
