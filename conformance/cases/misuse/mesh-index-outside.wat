(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#made-assets",
  "about": "An index names a vertex that the mesh lacks.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
;; One mesh-part at address 16: three vertices of positions at address 100, and the indices at 200.
(func $set (param $indices i32)
  (i32.store (i32.const 16) (i32.const 100)) (i32.store (i32.const 20) (i32.const 9))
  (i32.store (i32.const 48) (i32.const 200)) (i32.store (i32.const 52) (local.get $indices))
  (call $assets.set-model (str "my:wedge") (i32.const 16) (i32.const 1)))
(func $game.update (i32.store (i32.const 208) (i32.const 3)) (call $set (i32.const 3)))
