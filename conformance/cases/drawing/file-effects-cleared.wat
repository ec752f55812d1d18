(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#effects",
  "about": "`clear` drops the file's haze and the entities' lights.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [1, 1]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0]}, "background": "#000000", "light": {"color": "#000000", "ambient": "#000000"}, "haze": {"color": "#ff0000", "end": 1}, "post": false, "entities": [
      {"name": "wall", "kind": "static", "model": "vitrine:quad", "scale": [9, 9, 1]},
      {"name": "lamp", "position": [0, 0, 0.5], "light": {"color": "#0000ff", "intensity": 1000, "range": 0.9}}
    ]}
  },
  "render": {"picture": ["."], "colors": {".": "#000000"}}
};)
(func $game.draw
  (i32.store (i32.const 16) (i32.const 7))
  (call $draw.effects (i32.const 16) (i32.const 1)))
