(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#saves",
  "about": "A save name cannot leave its folder.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $saves.write (str "../up") (str "{}")))
