(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#painting-and-loading",
  "about": "A run does not start in a scene whose map is missing.",
  "files": {
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "entities": [],
      "map": "moon"
    }
  },
  "expect": {"refused": ["unknown map \"moon\""]}
};)
