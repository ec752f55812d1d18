(;{
  "vitrine": "case/1",
  "rule": "docs/movement.md#rays-and-boxes",
  "about": "A ray meets the first side, and a box finds what it overlaps but not what it touches.",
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
  "expect": {"report": {"verdict": "pass"}}
};)
(func $word (param $at i32) (param $value i32)
  (if (i32.ne (i32.load (local.get $at)) (local.get $value)) (then unreachable)))
(func $pair (param $at i32) (param $x f32) (param $y f32)
  (call $word (local.get $at) (i32.reinterpret_f32 (local.get $x)))
  (call $word (i32.add (local.get $at) (i32.const 4)) (i32.reinterpret_f32 (local.get $y))))
(func $game.update
  (call $motion.cast (f32.const 0.5) (f32.const -1.5) (f32.const 1e6) (f32.const -1.5) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $pair (i32.const 20) (f32.const 2) (f32.const -1.5))
  (call $pair (i32.const 28) (f32.const 1.5) (f32.const -1))
  (call $word (i32.const 48) (i32.const 2))
  (call $word (i32.const 52) (i32.const 1))
  (call $motion.query (f32.const 0.6) (f32.const -0.6) (f32.const 2.5) (f32.const -2) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $word (i32.const 20) (i32.const 1))
  (call $word (i32.load (i32.const 16)) (i32.const 1))
  (call $word (i32.const 28) (i32.const 1))
  (call $word (i32.load (i32.const 24)) (i32.const 2)))
