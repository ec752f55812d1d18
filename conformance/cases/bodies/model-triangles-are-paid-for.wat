(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "A box has 108 numbers, which cost 2160 each time. The calls alone would cost half of the limit.",
  "files": {
    "assets/models/cube.model.json": {"vitrine": "model/1", "parts": [{"shape": "box", "size": [1, 1, 1]}]}
  },
  "limits": {"fuel": 150000},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1}}
};)
(func $game.update (local $done i32)
  (loop $next
    (call $assets.model-triangles (str "cube") (i32.const 16))
    (br_if $next (i32.lt_u (local.tee $done (i32.add (local.get $done) (i32.const 1))) (i32.const 100)))))
