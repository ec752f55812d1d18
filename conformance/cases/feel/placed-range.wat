(;{
  "vitrine": "case/1",
  "rule": "docs/sound.md#sounds-in-the-world",
  "about": "A sound must begin to fade before it is silent.",
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update
  (drop (call $sound.play-at (str "hum") (f32.const 1) (f32.const 1) (i32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 5) (f32.const 5) (i32.const 1))))
