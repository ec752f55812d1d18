(;{
  "vitrine": "case/1",
  "rule": "docs/feel.md#particles-in-3d",
  "about": "Seen from +X, particles that fly along -Z face the eye and go to the right, and the second is behind a wall.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [6, 1], "tick_rate": 16},
    "assets/textures/white.tex.json": {"vitrine": "texture/1", "size": [1, 1], "layers": [{"type": "solid", "color": "#ffffff"}]},
    "assets/particles/jet.particles.json": {"vitrine": "particles/1", "space": "3d", "rate": 16, "speed": 16, "spread": 0, "sizes": [1], "texture": "white", "colors": ["#00ff00"]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [9, 0, 0], "look_at": [0, 0, 0]}, "background": "#000000", "entities": [{"name": "wall", "kind": "static", "model": "vitrine:quad", "position": [1, 0, 0.5], "rotation_deg": [0, 90, 0], "tint": "#000000"}]}
  },
  "scenario": {"ticks": 2},
  "render": {"picture": [".g.g.."], "colors": {".": "#000000", "g": "#00ff00"}}
};)
(func $game.init (result i32)
  (drop (call $feel.emit-toward (str "jet") (f32.const 0) (f32.const 0) (f32.const 2.5) (f32.const 0) (f32.const 0) (f32.const -9)))
  (i32.const 0))
