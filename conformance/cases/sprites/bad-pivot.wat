(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#fields",
  "about": "A pivot is a number.",
  "entities": [{"name": "a", "kind": "static"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update (call $scene.set-pivot (i32.const 1) (f32.const nan) (f32.const 0)))
