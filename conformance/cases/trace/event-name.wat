(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#game-events",
  "about": "An event's name may be any text, and replaces a field called event."
};)
(func $game.update
  (call $trace.emit (str "spawn") (str "{\"event\": \"other\"}"))
  (call $trace.emit (str "\1b[2J") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"spawn"},{"event":"\u001b[2J"}],"tick":1}
;)
