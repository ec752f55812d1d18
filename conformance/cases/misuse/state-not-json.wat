(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#canonical-json",
  "about": "A state must be JSON.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "misuse", "tick": 0 } }
};)
(func $behaviour.states (param i32 i32) (result i32)
  (ref-str "{score: 1}"))
