(;{
  "vitrine": "case/1",
  "rule": "docs/feel.md#particles",
  "about": "Three ticks on, a stream of one particle a tick has made three, and they fly a pixel a tick.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [6, 1], "tick_rate": 16},
    "assets/particles/jet.particles.json": {"vitrine": "particles/1", "rate": 16, "speed": 16, "direction": 0, "colors": ["#00ff00"]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": "2d", "background": "#000000"}
  },
  "scenario": {"ticks": 2},
  "render": {"picture": [".ggg.."], "colors": {".": "#000000", "g": "#00ff00"}},
  "expect": {}
};)
(func $game.init (result i32)
  (drop (call $feel.emit (str "jet") (f32.const -2.5) (f32.const 0) (f32.const 0) (f32.const 0)))
  (i32.const 0))
