(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#made-assets",
  "about": "A width and height whose product wraps to the number of pixels given.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $assets.set-texture (str "my:wide") (i32.const 0x10000) (i32.const 0x10000) (i32.const 16) (i32.const 0) (i32.const 0)))
