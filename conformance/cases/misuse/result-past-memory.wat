(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A result pointer that leaves too little room is a misuse.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.position (i32.const 1) (i32.const 0x1fff8)))
