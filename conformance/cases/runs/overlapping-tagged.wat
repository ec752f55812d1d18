(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#overlaps",
  "about": "Only those that overlap and have the tag are listed. A rotation reads back in degrees.",
  "entities": [
    {"name": "me", "kind": "static", "hitbox": [[-1, -1, -1], [1, 1, 1]], "tags": ["coin"]},
    {"name": "wall", "kind": "static", "hitbox": [[-1, -1, -1], [1, 1, 1]]},
    {
      "name": "near",
      "kind": "static",
      "hitbox": [[-1, -1, -1], [1, 1, 1]],
      "tags": ["loot", "coin"]
    },
    {
      "name": "far",
      "kind": "static",
      "hitbox": [[-1, -1, -1], [1, 1, 1]],
      "tags": ["coin"],
      "position": [9, 0, 0]
    }
  ],
  "expect": {"report": {"verdict": "pass"}}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $expect-float (param f32 f32)
  (if (f32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $scene.overlapping-tagged (i32.const 1) (str "coin") (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 1))
  (call $expect (i32.load (i32.load (i32.const 16))) (i32.const 3))
  (call $scene.set-rotation (i32.const 4) (f32.const 0) (f32.const 0) (f32.const 1) (f32.const 0))
  (call $scene.rotation-degrees (i32.const 4) (i32.const 16))
  (call $expect-float (f32.load (i32.const 16)) (f32.const 0))
  (call $expect-float (f32.load (i32.const 20)) (f32.const 0))
  (call $expect-float (f32.load (i32.const 24)) (f32.const 180)))
