(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A list whose size in bytes wraps to 4 is a misuse.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.write-transforms (i32.const 16) (i32.const 0x40000001)))
