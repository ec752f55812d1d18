(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-properties",
  "about": "Frames -1, -2 and 65537 of a sheet of two show its second, first and second cells.",
  "files": {
    "assets/textures/sheet.vtex": {
      "vitrine": "texture/1",
      "size": [2, 1],
      "grid": [2, 1],
      "layers": [
        {"type": "solid", "color": "#ff0000"},
        {"type": "rect", "xy": [1, 0], "size": [1, 1], "color": "#0000ff"}
      ],
      "clips": {
        "once": {"frames": [0, 1], "fps": 20, "loop": false},
        "round": {"frames": [0], "fps": 20},
        "lead": {"frames": [0], "fps": 20, "loop": false, "next": "round"}
      }
    },
    "assets/materials/sheet.vmat": {"vitrine": "material/1", "texture": "sheet", "unlit": true, "filter": "nearest"},
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 20},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": {"type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0]},
      "entities": [
        {
          "name": "a",
          "kind": "static",
          "model": "vitrine:quad",
          "material": "sheet",
          "position": [-1, 0, 0]
        },
        {
          "name": "b",
          "kind": "static",
          "model": "vitrine:quad",
          "material": "sheet",
          "position": [0, 0, 0]
        },
        {
          "name": "c",
          "kind": "static",
          "model": "vitrine:quad",
          "material": "sheet",
          "position": [1, 0, 0]
        }
      ]
    }
  },
  "render": {"picture": ["brb"], "colors": {"r": "#ff0000", "b": "#0000ff"}},
  "expect": {}
};)
(func $game.init (result i32)
  (call $scene.set-signed-frame (i32.const 1) (i32.const -1))
  (call $scene.set-signed-frame (i32.const 2) (i32.const -2))
  (call $scene.set-signed-frame (i32.const 3) (i32.const 65537))
  (i32.const 0))
