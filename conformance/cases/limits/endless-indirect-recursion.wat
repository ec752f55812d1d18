(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#depth",
  "about": "Recursion through a table counts like any other.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "depth", "tick": 1 } }
};)
(table funcref (elem $game.update))
(func $game.update
  (call_indirect (i32.const 0)))
