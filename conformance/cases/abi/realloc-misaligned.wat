(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "A realloc must give the alignment that is asked for.",
  "entities": [{"name": "rock", "kind": "static"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $cabi_realloc (param i32 i32 i32) (param $size i32) (result i32)
  (select (i32.const 34) (i32.const 32) (local.get $size)))
(func $game.update (call $scene.entities (i32.const 16)))
