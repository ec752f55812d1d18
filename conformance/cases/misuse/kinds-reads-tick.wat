(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#start-functions",
  "about": "Like a start function, kinds may not even read the run.",
  "expect": { "failure": { "export": "behaviour.kinds", "kind": "misuse", "tick": 0 } }
};)
(func $behaviour.kinds (result i32)
  (drop (call $run.tick))
  (i32.const 0))
