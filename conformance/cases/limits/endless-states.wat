(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "An endless loop in states runs out of the observation's own fuel.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": {
    "failure": { "export": "behaviour.states", "kind": "limit", "limit": "observation_fuel", "tick": 0 }
  }
};)
(func $behaviour.states (param i32 i32) (result i32)
  (loop $forever (br $forever))
  (i32.const 0))
