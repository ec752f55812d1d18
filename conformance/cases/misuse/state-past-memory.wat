(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A state that lies outside the memory is a misuse.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "misuse", "tick": 0 } }
};)
(func $behaviour.states (param i32 i32) (result i32)
  (i32.store (i32.const 16) (i32.const 0xffffff00))
  (i32.store (i32.const 20) (i32.const 0x200))
  (i32.const 16))
