(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#fuel",
  "about": "An endless loop in a start function runs out of fuel.",
  "expect": { "failure": { "export": "start", "kind": "limit", "limit": "fuel", "tick": 0 } }
};)
(func $start
  (loop $forever (br $forever)))
(start $start)
