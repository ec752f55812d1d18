(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#units-and-the-camera",
  "about": "At 16 pixels a unit the camera still shows a texel as a pixel.",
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
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [4, 2], "pixels_per_unit": 16},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": "2d",
      "background": "#000000",
      "entities": [{"name": "a", "sprite": "quad", "position": [0.0625, 0]}]
    }
  },
  "render": {
    "picture": ["..rg", "..bw"],
    "colors": {"r": "#ff0000", "g": "#00ff00", "b": "#0000ff", "w": "#ffffff", ".": "#000000"}
  },
  "expect": {}
};)
