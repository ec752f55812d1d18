(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#text-from-a-game",
  "about": "Escape codes in an event's name are counted in the report and do not reach the terminal.",
  "expect": { "report": { "events": { "\u001b[2J\u0007\u009b\u007f": 1, "scene_load": 1 } } }
};)
(func $game.update
  (call $trace.emit (str "\1b[2J\07\c2\9b\7f") (str "")))
