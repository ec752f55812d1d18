(;{
  "vitrine": "case/1",
  "rule": "docs/textures.md#clips",
  "about": "Frames of 50, 150, 50 and 100 ms last 1, 3, 1 and 2 ticks, and then loop.",
  "files": {
    "assets/textures/sheet.tex.json": {
      "vitrine": "texture/1",
      "size": [4, 1],
      "grid": [4, 1],
      "frame_ms": [50, 150, 50, 100],
      "layers": [
        {"type": "rect", "xy": [0, 0], "size": [1, 1], "color": "#ff0000"},
        {"type": "rect", "xy": [1, 0], "size": [1, 1], "color": "#00ff00"},
        {"type": "rect", "xy": [2, 0], "size": [1, 1], "color": "#0000ff"},
        {"type": "rect", "xy": [3, 0], "size": [1, 1], "color": "#ffffff"}
      ],
      "clips": {"all": {"frames": [0, 1, 2, 3]}, "even": {"frames": [0, 1, 2, 3], "fps": 20}}
    }
  },
  "entities": [{"name": "a", "sprite": "sheet", "position": [0, 0], "anim": "all"}],
  "scenario": {
    "ticks": 8,
    "expect": [
      {"tick": 0, "entity": "a", "path": "frame", "op": "==", "value": 0},
      {"tick": 1, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 2, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 3, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 4, "entity": "a", "path": "frame", "op": "==", "value": 2},
      {"tick": 5, "entity": "a", "path": "frame", "op": "==", "value": 3},
      {"tick": 6, "entity": "a", "path": "frame", "op": "==", "value": 3},
      {"tick": 7, "entity": "a", "path": "frame", "op": "==", "value": 0},
      {"tick": 8, "entity": "a", "path": "frame", "op": "==", "value": 1}
    ]
  },
  "expect": {"report": {"verdict": "pass"}}
};)
