(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#random-values",
  "about": "There is no number below 0.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (drop (call $random.below (i64.const 0))))
