(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#the-rewrite",
  "about": "A store anywhere past the memory traps, wherever the host has put its own.",
  "expect": { "failure": { "export": "game.update", "kind": "trap", "tick": 1 } }
};)
(func $game.update
  (i32.store (i32.const 0x20000000) (i32.const 1)))
