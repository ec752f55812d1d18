(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Loops count toward sound_loops until they are stopped.",
  "scenario": { "ticks": 40 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "sound_loops", "tick": 34 } }
};)
(func $game.update
  (call $sound.stop (i64.const 1))
  (drop (call $sound.start-loop (str "hum") (f32.const 1) (f32.const 1) (f32.const 0))))
