(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#text-from-a-game",
  "about": "An error from init ends the run, and its escape codes do not reach the terminal.",
  "expect": { "failure": { "export": "game.init", "kind": "message", "tick": 0 } }
};)
(func $game.init (result i32)
  (i32.store8 (i32.const 16) (i32.const 1))
  (i64.store (i32.const 20) (i64.load (ref-str "\1b[2J\07\c2\9b\7f")))
  (i32.const 16))
