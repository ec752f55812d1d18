(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in kinds runs out of fuel.",
  "expect": { "failure": { "export": "behaviour.kinds", "kind": "limit", "limit": "fuel", "tick": 0 } }
};)
(func $behaviour.kinds (result i32)
  (loop $forever (br $forever))
  (i32.const 0))
