(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "An effect of `draw` replaces the file's.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [1, 1]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0]}, "background": "#000000", "haze": {"color": "#ff0000", "end": 1}, "post": false, "entities": [{"name": "wall", "kind": "static", "model": "vitrine:quad", "scale": [9, 9, 1]}]}
  },
  "render": {"picture": ["g"], "colors": {"g": "#00ff00"}}
};)
(func $game.draw
  (i32.store (i32.const 16) (i32.const 2))
  ;; Green, and complete at a depth of 1.
  (f32.store (i32.const 24) (f32.const 1))
  (f32.store (i32.const 36) (f32.const 1))
  (call $draw.effects (i32.const 16) (i32.const 9)))
