(;{
  "vitrine": "case/1",
  "rule": "docs/spec/memory.md#a-run",
  "about": "An event counts 32 bytes on every machine. At 16, these 8,000 would fit.",
  "limits": {"run_bytes": 131798000},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "limit": "run_bytes", "tick": 1}}
};)
(func $game.update (local $count i32)
  (drop (memory.grow (i32.const 1000)))
  (loop $next
    (call $trace.emit (str "e") (str "{}"))
    (br_if $next (i32.lt_u (local.tee $count (i32.add (local.get $count) (i32.const 1))) (i32.const 8000)))))
