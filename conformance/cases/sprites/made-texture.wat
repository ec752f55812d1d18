(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#bounds",
  "about": "A sprite's bounds follow a texture that the game makes later, across a restore.",
  "entities": [{"name": "a", "kind": "static"}],
  "scenario": {"ticks": 3, "expect": [{"tick": 3, "entity": "a", "path": "aabb.max", "op": "==", "value": [1.5, 0.5, 100]}]},
  "restore_at": 2,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1)) (then (call $scene.set-sprite (i32.const 1) (str "my:bar"))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then (call $assets.set-texture (str "my:bar") (i32.const 3) (i32.const 1) (i32.const 16) (i32.const 3) (i32.const 0)))))
