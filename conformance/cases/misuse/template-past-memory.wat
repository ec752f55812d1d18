(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A template that runs past the memory's end is a misuse.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.spawn (i32.const 0x1fff0) (i32.const 16)))
