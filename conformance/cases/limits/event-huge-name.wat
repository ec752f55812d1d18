(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "One name of 125 MiB, which would print six times as long, passes event_bytes_per_tick.",
  "expect": {
    "failure": { "export": "game.update", "kind": "limit", "limit": "event_bytes_per_tick", "tick": 1 }
  }
};)
(memory $memory 2001)
(func $game.update
  (call $trace.emit (i32.const 0x10000) (i32.const 0x7d00000) (str "")))
