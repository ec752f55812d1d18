(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#saves",
  "about": "A save name is no path, even for reading.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $saves.read (str "a/b") (i32.const 16)))
