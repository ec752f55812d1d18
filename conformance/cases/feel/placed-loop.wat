(;{
  "vitrine": "case/1",
  "rule": "docs/sound.md#sounds-in-the-world",
  "about": "A loop ends with its entity, also after a restore, and so leaves room for another.",
  "entities": [{"name": "torch", "kind": "static"}],
  "limits": {"sound_loops": 1},
  "scenario": {"ticks": 3},
  "restore_at": 1,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (drop (call $sound.play-at (str "hum") (f32.const 1) (f32.const 1) (i32.const 1) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 5) (f32.const 50) (i32.const 1)))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $scene.despawn (i32.const 1) (i32.const 16))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (drop (call $sound.play-at (str "hum") (f32.const 1) (f32.const 1) (i32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 5) (f32.const 50) (i32.const 1))))))
