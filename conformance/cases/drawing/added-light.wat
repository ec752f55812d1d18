(;{
  "vitrine": "case/1",
  "rule": "docs/spec/rendering.md#alpha",
  "about": "A material of a file and one that the game makes add their colour times their alpha, up to 255, and hide nothing.",
  "files": { "assets/models/box.model.json": { "vitrine": "model/1", "parts": [{ "shape": "box", "size": [2, 1, 1] }] }, "assets/materials/glow.mat.json": { "vitrine": "material/1", "albedo": "#f0400080", "unlit": true, "alpha": "add" }, "assets/scenes/main.scene.json": { "vitrine": "scene/1", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [{ "name": "a", "kind": "static", "model": "box", "material": "glow", "position": [-1, 0, 0] }, { "name": "b", "kind": "static", "model": "box", "position": [0, 0, 0] }] } },
  "render": { "picture": ["rpb."], "colors": { "r": "#984830", "p": "#9848ff", "b": "#2028ff", ".": "#202830" } }
};)
;; 1 0.0 0.0 1.0 1.0, 2 2, 3 3 0.0
(data (i32.const 16) "\01\00\00\00\00\00\00\00\00\00\00\00\00\00\80\3f\00\00\80\3f\02\00\00\00\02\00\00\00\03\00\00\00\03\00\00\00\00\00\00\00")
(func $game.update
  (call $assets.set-material (str "my:blue") (str "") (i32.const 16) (i32.const 10))
  (call $scene.set-material (i32.const 2) (str "my:blue")))
