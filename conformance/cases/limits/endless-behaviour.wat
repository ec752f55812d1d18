(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in a behaviour runs out of fuel.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $behaviour.update (param i32 i32)
  (loop $forever (br $forever)))
