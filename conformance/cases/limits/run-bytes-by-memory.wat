(;{
  "vitrine": "case/1",
  "rule": "docs/spec/memory.md#a-run",
  "about": "Memory counts twice, so 16 MiB of it does not fit a run_bytes of 32 MiB.",
  "limits": { "vitrine": "limits/1", "run_bytes": 33554432 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "run_bytes", "tick": 1 } }
};)
(func $game.update
  (drop (memory.grow (i32.const 256))))
