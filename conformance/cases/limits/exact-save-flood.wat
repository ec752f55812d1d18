(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#exact-saves",
  "about": "White space counts, and a full store ends the run.",
  "limits": {"total_save_bytes": 10},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "tick": 1, "limit": "total_save_bytes"}}
};)
(func $game.init (result i32)
  (call $saves.write-exact (str "a") (str "[      ]") (i32.const 16))
  (i32.const 0))
(func $game.update
  (call $saves.write-exact (str "b") (str "[ ]") (i32.const 16)))
