(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Even empty lines in a loop pass log_bytes.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "log_bytes", "tick": 1 } }
};)
(func $game.update
  (loop $forever
    (call $log.write (i32.const 1) (str ""))
    (br $forever)))
