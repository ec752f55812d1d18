(;{
  "vitrine": "case/1",
  "rule": "docs/feel.md#particles",
  "about": "An effect must exist.",
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update
  (drop (call $feel.emit (str "jet") (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0))))
