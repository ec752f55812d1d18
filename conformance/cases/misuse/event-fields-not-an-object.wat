(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#game-events",
  "about": "An event's fields must be an object.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $trace.emit (str "e") (str "[1]")))
