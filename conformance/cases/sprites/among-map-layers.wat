(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#order",
  "about": "A sprite at a map layer's z is over it, one behind it is not, and a higher layer wins over z.",
  "files": {
    "assets/textures/red.tex.json": {"vitrine": "texture/1", "size": [1, 1], "layers": [{"type": "solid", "color": "#ff0000"}]},
    "assets/textures/green.tex.json": {"vitrine": "texture/1", "size": [1, 1], "layers": [{"type": "solid", "color": "#00ff00"}]},
    "assets/textures/glass.tex.json": {"vitrine": "texture/1", "size": [1, 1], "layers": [{"type": "solid", "color": "#0000ff80"}]},
    "assets/maps/wall.map.json": {
      "vitrine": "map/1",
      "size": [5, 1],
      "origin": [-2.5, 0.5, 0],
      "terrains": [{"key": "r", "name": "red", "texture": "red"}],
      "layers": [{"name": "wall", "z": 0, "rows": ["rrrrr"]}]
    },
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [5, 1]},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": "2d",
      "background": "#000000",
      "map": "wall",
      "entities": [
        {"name": "tie", "sprite": "green", "position": [-2, 0]},
        {"name": "behind", "sprite": "green", "position": [-1, 0, -1]},
        {"name": "higher", "sprite": "green", "position": [0, 0, -1], "layer": 1},
        {"name": "lower", "sprite": "green", "position": [1, 0, 1], "layer": -1},
        {"name": "soft", "sprite": "glass", "position": [2, 0]}
      ]
    }
  },
  "render": {"picture": ["grgrp"], "colors": {"r": "#ff0000", "g": "#00ff00", "p": "#7f0080"}},
  "expect": {}
};)
