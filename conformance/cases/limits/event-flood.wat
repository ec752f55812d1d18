(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Emitting in a loop passes events_per_tick.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "events_per_tick", "tick": 1 } }
};)
(func $game.update
  (loop $forever
    (call $trace.emit (str "e") (str ""))
    (br $forever)))
