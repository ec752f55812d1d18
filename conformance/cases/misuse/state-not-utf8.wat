(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A state must be UTF-8.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "misuse", "tick": 0 } }
};)
(func $behaviour.states (param i32 i32) (result i32)
  (ref-str "\"\ff\""))
