(;{
  "vitrine": "case/1",
  "rule": "docs/files.md#effects",
  "about": "A file's haze needs no colour space and no code.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [1, 1]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0]}, "background": "#000000", "haze": {"color": "#ff0000", "end": 1}, "post": false, "entities": [{"name": "wall", "kind": "static", "model": "vitrine:quad", "scale": [9, 9, 1]}]}
  },
  "render": {"picture": ["r"], "colors": {"r": "#ff0000"}}
};)
