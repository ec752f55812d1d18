(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#notes",
  "about": "A trap in `kinds` shows the note too.",
  "expect": {
    "failure": {"export": "behaviour.kinds", "kind": "trap", "tick": 0},
    "refused": ["last seen at main.lua:3"]
  }
};)
(func $behaviour.kinds (result i32)
  (call $log.note (str "main.lua:3"))
  unreachable)
