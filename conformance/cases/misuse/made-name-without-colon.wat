(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#made-assets",
  "about": "A made asset cannot take the name of a file's.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update (call $assets.set-material (str "hero") (str "") (i32.const 16) (i32.const 0)))
