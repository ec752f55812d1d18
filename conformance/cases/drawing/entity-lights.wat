(;{
  "vitrine": "case/1",
  "rule": "docs/files.md#lights",
  "about": "Lights move, turn, hide and take a tint with their entities, and light the default material.",
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "resolution": [7, 1]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0]}, "background": "#000000", "light": {"color": "#000000", "ambient": "#000000"}, "post": false, "entities": [
      {"name": "wall", "kind": "static", "model": "vitrine:quad", "scale": [9, 9, 1]},
      {"name": "moved", "position": [-3, 0, 0.5], "light": {"color": "#ff0000", "intensity": 1000, "range": 0.9}},
      {"name": "hidden", "position": [-1, 0, 0.5], "light": {"color": "#ffffff", "intensity": 1000, "range": 0.9}, "visible": false},
      {"name": "tinted", "position": [0, 0, 0.5], "light": {"color": "#ffffff", "intensity": 1000, "range": 0.9}, "tint": "#00ff00"},
      {"name": "turned", "position": [1, 0, 0.5], "rotation_deg": [90, 0, 0], "light": {"type": "spot", "intensity": 1000}},
      {"name": "down", "position": [2, 0, 0.5], "rotation_deg": [0, 0, 0], "light": {"type": "spot", "intensity": 1000}}
    ]},
    "assets/prefabs/torch.prefab.json": {"vitrine": "prefab/1", "footprint": [1, 1], "entities": [{"name": "flame", "position": [0, 0, 0.5], "light": {"color": "#0000ff", "intensity": 1000, "range": 0.9}}]}
  },
  "render": {"picture": [".r.gw.b"], "colors": {".": "#000000", "r": "#ff0000", "g": "#00ff00", "b": "#0000ff", "w": "#ffffff"}}
};)
(func $game.update
  (call $scene.set-position (i32.const 2) (f32.const -2) (f32.const 0) (f32.const 0.5))
  (call $scene.spawn-prefab (str "torch") (str "") (f32.const 3) (f32.const 0) (f32.const 0) (i32.const 0) (i32.const 16)))
