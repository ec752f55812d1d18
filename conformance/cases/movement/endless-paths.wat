(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "Searches are paid for.",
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
  "limits": {"fuel": 200000},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1}}
};)
(func $game.update (local $done i32)
  ;; The calls alone would cost less than a fifth of the limit.
  (loop $next
    (call $motion.path (f32.const 0.5) (f32.const -1.5) (f32.const 3.5) (f32.const -1.5) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
    (br_if $next (i32.lt_u (local.tee $done (i32.add (local.get $done) (i32.const 1))) (i32.const 24)))))
