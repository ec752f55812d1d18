(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "Only the discriminant of a none is written.",
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (i64.store (i32.const 16) (i64.const -1))
  (call $scene.find (str "nobody") (i32.const 16))
  (if (i64.ne (i64.load (i32.const 16)) (i64.const -256)) (then unreachable)))
