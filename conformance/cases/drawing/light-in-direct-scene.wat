(;{
  "vitrine": "case/1",
  "rule": "docs/files.md#lights",
  "about": "A prefab's light cannot be spawned in a scene that is not linear.",
  "files": {
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0]}},
    "assets/prefabs/torch.prefab.json": {"vitrine": "prefab/1", "footprint": [1, 1], "entities": [{"name": "flame", "position": [0, 0, 0.5], "light": {"color": "#0000ff", "intensity": 1000, "range": 0.9}}]}
  },
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update
  (call $scene.spawn-prefab (str "torch") (str "") (f32.const 3) (f32.const 0) (f32.const 0) (i32.const 0) (i32.const 16)))
