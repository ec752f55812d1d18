(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "An observation may not emit an event.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "misuse", "tick": 0 } }
};)
(func $behaviour.states (param i32 i32) (result i32)
  (call $trace.emit (str "e") (str ""))
  (i32.const 0))
