(;{
  "vitrine": "case/1",
  "rule": "docs/spec/rays.md#fuel",
  "about": "Ten rays at a quad cost no less than 2064 each.",
  "entities": [{"name": "wall", "kind": "static", "model": "vitrine:quad", "position": [0, 0, -4]}],
  "limits": {"fuel": 20640},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1}}
};)
(func $game.update
  (local $done i32)
  (loop $again
    (call $rays.cast (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
    (br_if $again (i32.lt_u (local.tee $done (i32.add (local.get $done) (i32.const 1))) (i32.const 10)))))
