(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#canonical-json",
  "about": "A state that opens a million lists passes json_depth.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "limit", "limit": "json_depth", "tick": 0 } }
};)
(memory $memory 32)
(func $behaviour.states (param i32 i32) (result i32)
  (memory.fill (i32.const 0x10000) (i32.const 91) (i32.const 1000000)) ;; [
  (memory.fill (i32.const 1065536) (i32.const 93) (i32.const 1000000)) ;; ]
  (i32.store (i32.const 16) (i32.const 0x10000))
  (i32.store (i32.const 20) (i32.const 2000000))
  (i32.const 16))
