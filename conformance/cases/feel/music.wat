(;{
  "vitrine": "case/1",
  "rule": "docs/sound.md#music-and-fades",
  "about": "The same music keeps its voice, also after a restore.",
  "scenario": {"ticks": 3},
  "restore_at": 1,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (if (i64.ne (call $sound.music (str "tune") (f32.const 1) (f32.const 2)) (i64.const 1)) (then unreachable)))
