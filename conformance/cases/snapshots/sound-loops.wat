(;{
  "vitrine": "case/1",
  "rule": "docs/sound.md#sound-and-runs",
  "about": "Voices count on after a restore, and sound is not in the trace, even if its file is missing.",
  "scenario": { "ticks": 3 },
  "restore_at": 1
};)
(func $game.update
  (if (i64.ne (call $run.tick) (call $sound.start-loop (str "hum") (f32.const 1) (f32.const 1) (f32.const 0)))
    (then unreachable)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
{"entities":[],"events":[],"tick":2}
{"entities":[],"events":[],"tick":3}
;)
