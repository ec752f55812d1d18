(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#canonical-json",
  "about": "An unpaired surrogate in JSON is a misuse.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $trace.emit (str "e") (str "{\"a\":\"\\ud800\"}")))
