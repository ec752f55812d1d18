(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "An endless loop in a predicate runs out of the observation's own fuel.",
  "invariants": ["sound"],
  "scenario": { "invariants": ["sound"] },
  "expect": { "failure": { "export": "game.holds", "kind": "limit", "limit": "observation_fuel", "tick": 0 } }
};)
(func $game.holds (param i32) (result i32)
  (loop $forever (br $forever))
  (i32.const 1))
