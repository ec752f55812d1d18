(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in a constructor runs out of fuel.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.construct", "kind": "limit", "limit": "fuel", "tick": 0 } }
};)
(func $behaviour.construct (param i32 i32)
  (loop $forever (br $forever)))
