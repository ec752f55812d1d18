(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "A state of 32 MiB and one byte passes state_bytes.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "limit", "limit": "state_bytes", "tick": 0 } }
};)
(memory $memory 514)
(func $behaviour.states (param i32 i32) (result i32)
  (memory.fill (i32.const 0x10000) (i32.const 32) (i32.const 0x2000001))
  (i32.store (i32.const 16) (i32.const 0x10000))
  (i32.store (i32.const 20) (i32.const 0x2000001))
  (i32.const 16))
