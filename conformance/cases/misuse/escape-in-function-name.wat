(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#text-from-a-game",
  "about": "Escape codes in the name of a function that traps do not reach the terminal.",
  "expect": { "failure": { "export": "game.update", "kind": "trap", "tick": 1 } }
};)
(func $broken (@name "\1b[2J\07\c2\9b\7f") unreachable)
(func $game.update
  (call $broken))
