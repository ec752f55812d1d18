(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in realloc spends the fuel of the export that is running.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $cabi_realloc (param i32 i32 i32) (param $size i32) (result i32)
  (loop $forever (br_if $forever (local.get $size)))
  (i32.const 32))
(func $game.update
  (call $run.name (i32.const 16)))
