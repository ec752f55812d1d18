(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "Drawing a random number would change the run.",
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
(func $game.draw (drop (call $random.next-u64)))
