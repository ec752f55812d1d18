(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in invariants runs out of fuel.",
  "expect": { "failure": { "export": "game.invariants", "kind": "limit", "limit": "fuel", "tick": 0 } }
};)
(func $game.invariants (result i32)
  (loop $forever (br $forever))
  (i32.const 0))
