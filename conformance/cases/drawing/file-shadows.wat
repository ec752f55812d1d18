(;{
  "vitrine": "case/1",
  "rule": "docs/files.md#effects",
  "about": "With `shadows`, a quad out of view shades the wall. The light comes from the right.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [3, 1]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0]}, "background": "#000000", "light": {"direction": [-1, 0, -1], "intensity": 1000, "ambient": "#000000"}, "shadows": {"distance": 20}, "post": false, "entities": [
      {"name": "wall", "kind": "static", "model": "vitrine:quad", "scale": [9, 9, 1]},
      {"name": "shade", "kind": "static", "model": "vitrine:quad", "position": [3, 0, 3]}
    ]}
  },
  "render": {"picture": ["w.w"], "colors": {".": "#000000", "w": "#ffffff"}}
};)
