(;{
  "vitrine": "case/1",
  "rule": "docs/rays.md#rays",
  "about": "A ray from nowhere is a misuse.",
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update
  (call $rays.cast (f32.const nan) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16)))
