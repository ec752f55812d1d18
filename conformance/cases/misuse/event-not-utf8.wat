(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A string must be UTF-8, in which a surrogate has no encoding.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $trace.emit (str "\ed\a0\80") (str "")))
