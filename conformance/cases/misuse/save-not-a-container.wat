(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#saves",
  "about": "A save must be an object or a list.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $saves.write (str "best") (str "42")))
