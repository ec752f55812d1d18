(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "An observation that grows and fills memory is held to memory_bytes.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "limit", "limit": "memory_bytes", "tick": 0 } }
};)
(func $behaviour.states (param i32 i32) (result i32)
  (loop $forever
    (memory.fill (i32.shl (memory.grow (i32.const 16)) (i32.const 16)) (i32.const 7) (i32.const 0x100000))
    (br $forever))
  (i32.const 0))
