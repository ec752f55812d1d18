(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop in a start function runs out of fuel.",
  "expect": { "failure": { "export": "start", "kind": "limit", "limit": "fuel", "tick": 0 } }
};)
(func $start
  (loop $forever (br $forever)))
(start $start)
