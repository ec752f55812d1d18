(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#the-hud",
  "about": "Only draw may draw, or learn the size of the frame.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update (call $draw.frame-size (i32.const 16)))
