(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#order",
  "about": "Each column has a red sprite under a green one: by id, by z, by layer against z, by y, and by y against none.",
  "files": {
    "assets/textures/red.tex.json": {"vitrine": "texture/1", "size": [1, 3], "layers": [{"type": "solid", "color": "#ff0000"}]},
    "assets/textures/green.tex.json": {"vitrine": "texture/1", "size": [1, 3], "layers": [{"type": "solid", "color": "#00ff00"}]},
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [5, 1]},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": "2d",
      "background": "#000000",
      "entities": [
        {"name": "a1", "sprite": "red", "position": [-2, 0]},
        {"name": "a2", "sprite": "green", "position": [-2, 0]},
        {"name": "b2", "sprite": "green", "position": [-1, 0, 1]},
        {"name": "b1", "sprite": "red", "position": [-1, 0]},
        {"name": "c2", "sprite": "green", "position": [0, 0, -5], "layer": 1},
        {"name": "c1", "sprite": "red", "position": [0, 0, 5]},
        {"name": "d2", "sprite": "green", "position": [1, -1], "y_sort": true},
        {"name": "d1", "sprite": "red", "position": [1, 1], "y_sort": true},
        {"name": "e2", "sprite": "green", "position": [2, 1], "y_sort": true},
        {"name": "e1", "sprite": "red", "position": [2, -1]}
      ]
    }
  },
  "render": {"picture": ["ggggg"], "colors": {"g": "#00ff00"}},
  "expect": {}
};)
