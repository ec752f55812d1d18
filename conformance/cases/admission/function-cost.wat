(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#compile-cost",
  "about": "A function costs at least 50 to compile, so a function_cost of 49 refuses it.",
  "limits": { "vitrine": "limits/1", "function_cost": 49 },
  "expect": { "refused": ["function_cost"] }
};)
(func $game.update
  nop)
