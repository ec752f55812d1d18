(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "A realloc may grow the memory while a result is being written.",
  "entities": [{"name": "rock", "kind": "static"}],
  "expect": {"report": {"verdict": "pass"}}
};)
(func $cabi_realloc (param i32 i32 i32) (param $size i32) (result i32)
  (if (i32.eqz (local.get $size)) (then (return (i32.const 32))))
  (i32.shl (memory.grow (i32.const 200)) (i32.const 16)))
(func $game.update
  (call $scene.entities (i32.const 16))
  (if (i32.ne (i32.load (i32.const 16)) (i32.const 0x20000)) (then unreachable))
  (if (i32.ne (i32.load (i32.const 0x20000)) (i32.const 1)) (then unreachable)))
