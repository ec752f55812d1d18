(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#memory",
  "about": "A page a tick: the fourth fits memory_bytes exactly, and the fifth ends the run.",
  "scenario": { "ticks": 5 },
  "limits": { "vitrine": "limits/1", "memory_bytes": 262144 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "memory_bytes", "tick": 3 } }
};)
(func $game.update
  (drop (memory.grow (i32.const 1))))
