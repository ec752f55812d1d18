(;{
  "vitrine": "case/1",
  "rule": "docs/movement.md#limits",
  "about": "A velocity must be a number.",
  "files": {
    "assets/maps/yard.map.json": {
      "vitrine": "map/1",
      "size": [4, 3],
      "terrains": [{"key": "#", "name": "rock", "texture": "rock", "tags": ["solid"]}],
      "layers": [{"name": "ground", "rows": ["    ", "  # ", "####"]}]
    },
    "assets/textures/rock.tex.json": {"vitrine": "texture/1", "size": [2, 2], "layers": [{"type": "solid", "color": "#808080"}]},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": "2d",
      "map": "yard",
      "entities": [
        {"name": "hero", "kind": "static", "position": [0.5, -0.5], "hitbox": [-0.25, -0.25, 0.25, 0.25]},
        {"name": "plank", "kind": "static", "position": [9, 0], "hitbox": [-1, -0.25, 1, 0.25], "tags": ["one-way"]}
      ]
    }
  },
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update
  (call $motion.slide (i32.const 1) (f32.const nan) (f32.const 0) (f32.const 1.2) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16)))
