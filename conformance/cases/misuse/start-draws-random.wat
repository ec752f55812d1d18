(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#start-functions",
  "about": "A start function may call no import but the log's.",
  "expect": { "failure": { "export": "start", "kind": "misuse", "tick": 0 } }
};)
(func $start
  (drop (call $random.next-u64)))
(start $start)
