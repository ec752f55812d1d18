(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "Dividing an integer by zero traps.",
  "expect": { "failure": { "export": "game.update", "kind": "trap", "tick": 1 } }
};)
(func $game.update
  (drop (i32.div_u (i32.const 1) (i32.const 0))))
