(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "A result's place must be aligned.",
  "entities": [{"name": "rock", "kind": "static"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update (call $scene.position (i32.const 1) (i32.const 18)))
