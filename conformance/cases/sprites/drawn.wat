(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#without-an-entity",
  "about": "The game draws frame 2 of a sheet, and the frame that a clip shows after a tick.",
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
    },
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [3, 1]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": "2d", "background": "#000000"}
  },
  "render": {"picture": ["b.g"], "colors": {"g": "#00ff00", "b": "#0000ff", ".": "#000000"}},
  "expect": {}
};)
(func $draw (param $x f32) (param $frame i32)
  (f32.store (i32.const 16) (local.get $x))
  (i64.store (i32.const 32) (i64.const 0x3f8000003f800000))
  (i64.store (i32.const 40) (i64.const 0x3f8000003f800000))
  (i32.store (i32.const 48) (local.get $frame))
  (i64.store (i32.const 60) (i64.const 0x3f0000003f000000))
  (call $draw.sprite-instances (str "sheet") (i32.const 0) (i32.const 16) (i32.const 18)))
(func $game.draw
  (call $draw (f32.const -1) (i32.const 2))
  (call $assets.clip-frame-at (str "sheet") (str "all") (i64.const 1) (i32.const 200))
  (call $draw (f32.const 1) (i32.load (i32.const 204))))
