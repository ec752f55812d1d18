(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "An observation may not move an entity.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "misuse", "tick": 0 } }
};)
(func $behaviour.states (param i32 i32) (result i32)
  (call $scene.set-position (i32.const 1) (f32.const 1) (f32.const 2) (f32.const 3))
  (i32.const 0))
