(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#tables",
  "about": "A table cannot grow once the start functions have run.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(table 1 funcref)
(func $game.update
  (drop (table.grow (ref.null func) (i32.const 1))))
