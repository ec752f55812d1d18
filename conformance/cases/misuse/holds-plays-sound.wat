(;{
  "vitrine": "case/1",
  "rule": "docs/sound.md#sound-and-runs",
  "about": "An observation may not play a sound.",
  "invariants": ["quiet"],
  "scenario": { "invariants": ["quiet"] },
  "expect": { "failure": { "export": "game.holds", "kind": "misuse", "tick": 0 } }
};)
(func $game.holds (param i32) (result i32)
  (drop (call $sound.play (str "hum") (f32.const 1) (f32.const 1) (f32.const 0)))
  (i32.const 1))
