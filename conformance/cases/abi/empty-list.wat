(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "Even an empty list gets its room from realloc.",
  "expect": {"report": {"verdict": "pass"}}
};)
(func $cabi_realloc (param i32 i32) (param $align i32) (param $size i32) (result i32)
  (i32.add (i32.const 64) (i32.add (local.get $align) (local.get $size))))
(func $game.update
  (call $scene.entities (i32.const 16))
  (if (i64.ne (i64.load (i32.const 16)) (i64.const 68)) (then unreachable)))
