(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#text-from-a-game",
  "about": "Escape codes in a rejected name do not reach the terminal.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $saves.write (str "\1b[2J\07\c2\9b\7f") (str "{}")))
