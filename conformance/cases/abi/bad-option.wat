(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "A discriminant of 256 is no none.",
  "entities": [{"name": "rock", "kind": "static"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update (call $scene.set-parent (i32.const 1) (i32.const 256) (i32.const 0) (i32.const 16)))
