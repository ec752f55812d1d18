(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "A realloc may call no import.",
  "expect": {"failure": {"export": "game.update", "kind": "trap", "tick": 1}}
};)
(func $cabi_realloc (param i32 i32 i32) (param $size i32) (result i32)
  (if (local.get $size) (then (drop (call $run.tick))))
  (i32.const 32))
(func $game.update (call $run.name (i32.const 16)))
