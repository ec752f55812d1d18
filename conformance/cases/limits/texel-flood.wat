(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#made-assets",
  "about": "Two textures of four texels do not fit in seven.",
  "limits": { "texels": 7 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "texels", "tick": 1 } }
};)
(func $game.update
  (call $assets.set-texture (str "my:a") (i32.const 2) (i32.const 2) (i32.const 16) (i32.const 4) (i32.const 0))
  (call $assets.set-texture (str "my:a") (i32.const 2) (i32.const 2) (i32.const 16) (i32.const 4) (i32.const 0))
  (call $assets.set-texture (str "my:b") (i32.const 2) (i32.const 2) (i32.const 16) (i32.const 4) (i32.const 0)))
