(;{
  "vitrine": "case/1",
  "rule": "docs/movement.md#sliding",
  "about": "At any speed a mover stops in the corner of a floor and a wall, and the game alone moves it.",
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
  "scenario": {"expect": [
    {"tick": 1, "entity": "hero", "path": "position", "op": "==", "value": [0.5, -0.5, 0]},
    {"tick": 1, "entity": "hero", "path": "tags", "op": "==", "value": ["mover"]}
  ]},
  "expect": {"report": {"verdict": "pass"}}
};)
(func $word (param $at i32) (param $value i32)
  (if (i32.ne (i32.load (local.get $at)) (local.get $value)) (then unreachable)))
(func $pair (param $at i32) (param $x f32) (param $y f32)
  (call $word (local.get $at) (i32.reinterpret_f32 (local.get $x)))
  (call $word (i32.add (local.get $at) (i32.const 4)) (i32.reinterpret_f32 (local.get $y))))
(func $game.update
  (call $motion.slide (i32.const 1) (f32.const 1e8) (f32.const -4e8) (f32.const 1.2) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $pair (i32.const 16) (f32.const 1.75) (f32.const -1.75))
  (call $pair (i32.const 28) (f32.const 0) (f32.const 0))
  ;; A floor, and a wall on the right.
  (call $word (i32.const 36) (i32.const 9))
  (call $pair (i32.const 40) (f32.const 0) (f32.const 1)))
