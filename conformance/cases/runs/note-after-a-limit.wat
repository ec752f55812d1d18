(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#notes",
  "about": "The error ends with the last note, escaped. Notes do not count toward `log_bytes`.",
  "limits": {"fuel": 100000, "log_bytes": 1},
  "expect": {
    "failure": {"export": "game.update", "kind": "limit", "tick": 1, "limit": "fuel"},
    "refused": ["; last seen at main.lua:12\\u{1b}\n  in f"]
  }
};)
(func $game.update
  (call $log.note (str "main.lua:1"))
  (call $log.note (str "main.lua:12\1b\nin f"))
  (loop $again (br $again)))
