(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A realloc that returns an address outside the memory is a misuse.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $cabi_realloc (param i32 i32 i32) (param $size i32) (result i32)
  (select (i32.const 0xfffffffc) (i32.const 32) (local.get $size)))
(func $game.update
  (call $run.name (i32.const 16)))
