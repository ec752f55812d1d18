(;{
  "vitrine": "case/1",
  "rule": "docs/feel.md#easing",
  "about": "A curve has its value, and holds its time to 1.",
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (if (f32.ne (call $feel.ease (str "out-bounce") (f32.const 0.5)) (f32.const 0.765625)) (then unreachable))
  (if (f32.ne (call $feel.ease (str "in-back") (f32.const 7)) (f32.const 1)) (then unreachable)))
