(;{
  "vitrine": "case/1",
  "rule": "docs/spec/rays.md#fuel",
  "about": "Ten rays at a quad cost 2064 each, beside the guest's own few instructions.",
  "entities": [{"name": "wall", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -4]}],
  "limits": {"fuel": 22200},
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (local $done i32)
  (loop $again
    (call $rays.cast (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
    (br_if $again (i32.lt_u (local.tee $done (i32.add (local.get $done) (i32.const 1))) (i32.const 10)))))
