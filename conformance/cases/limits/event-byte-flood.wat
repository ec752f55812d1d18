(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Long event names in a loop pass event_bytes_per_tick.",
  "expect": {
    "failure": { "export": "game.update", "kind": "limit", "limit": "event_bytes_per_tick", "tick": 1 }
  }
};)
(func $game.update
  (loop $forever
    (call $trace.emit (i32.const 16) (i32.const 16000) (str ""))
    (br $forever)))
