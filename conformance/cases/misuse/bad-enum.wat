(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#failures",
  "about": "A log level that does not exist is a misuse.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $log.write (i32.const 4) (str "hello")))
