(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#order-and-batching",
  "about": "The first drawn wins a tie in depth, a lower layer is drawn first, and a lit face takes n\u00b7l of the light.",
  "files": { "assets/models/box.model.json": { "vitrine": "model/1", "parts": [{ "shape": "box", "size": [2, 1, 1] }] }, "assets/materials/red.mat.json": { "vitrine": "material/1", "albedo": "#ff0000", "unlit": true }, "assets/materials/lit.mat.json": { "vitrine": "material/1", "albedo": "#00ff64" }, "assets/scenes/main.scene.json": { "vitrine": "scene/1", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "light": { "direction": [0, -3, -4], "ambient": "#000000" }, "entities": [{ "name": "a", "kind": "static", "model": "box", "material": "red", "position": [-2, 0, 0] }, { "name": "b", "kind": "static", "model": "box", "material": "lit", "position": [-1, 0, 0] }, { "name": "c", "kind": "static", "model": "box", "material": "red", "position": [1, 0, 0] }, { "name": "d", "kind": "static", "model": "box", "material": "lit", "position": [2, 0, 0], "layer": -1 }] } },
  "render": { "picture": ["rrgrgg"], "colors": { "r": "#ff0000", "g": "#00cc50" } }
};)

