(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#fields",
  "about": "A plain sprite, both flips, a pivot at the top left, a region and a size.",
  "files": {
    "assets/textures/quad.tex.json": {
      "vitrine": "texture/1",
      "size": [2, 2],
      "layers": [
        {"type": "rect", "xy": [0, 0], "size": [1, 1], "color": "#ff0000"},
        {"type": "rect", "xy": [1, 0], "size": [1, 1], "color": "#00ff00"},
        {"type": "rect", "xy": [0, 1], "size": [1, 1], "color": "#0000ff"},
        {"type": "rect", "xy": [1, 1], "size": [1, 1], "color": "#ffffff"}
      ]
    },
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [14, 2]},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": "2d",
      "background": "#000000",
      "entities": [
        {"name": "plain", "sprite": "quad", "position": [-6, 0]},
        {"name": "x", "sprite": "quad", "position": [-4, 0], "flip_x": true},
        {"name": "y", "sprite": "quad", "position": [-2, 0], "flip_y": true},
        {"name": "pivot", "sprite": "quad", "position": [-1, 0], "pivot": [0, 0]},
        {"name": "region", "sprite": "quad", "position": [2, 0.5], "region": [1, 1, 1, 1], "size": [2, 1]},
        {"name": "size", "sprite": "quad", "position": [5, 0], "size": [4, 2]}
      ]
    }
  },
  "render": {
    "picture": ["rggrbw..wwrrgg", "bwwbrgrg..bbww"],
    "colors": {"r": "#ff0000", "g": "#00ff00", "b": "#0000ff", "w": "#ffffff", ".": "#000000"}
  },
  "expect": {}
};)
