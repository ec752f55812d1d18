(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#fields",
  "about": "Green light added to red is yellow.",
  "files": {
    "assets/textures/red.tex.json": {"vitrine": "texture/1", "size": [2, 1], "layers": [{"type": "solid", "color": "#ff0000"}]},
    "assets/textures/green.tex.json": {"vitrine": "texture/1", "size": [2, 1], "layers": [{"type": "solid", "color": "#00ff00"}]},
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [3, 1]},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": "2d",
      "background": "#000000",
      "entities": [
        {"name": "a", "sprite": "red", "position": [-0.5, 0]},
        {"name": "b", "sprite": "green", "position": [0.5, 0], "blend": "add"}
      ]
    }
  },
  "render": {"picture": ["ryg"], "colors": {"r": "#ff0000", "g": "#00ff00", "y": "#ffff00"}},
  "expect": {}
};)
