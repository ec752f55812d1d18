(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-properties",
  "about": "A template's hitbox must be finite too.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (i32.store8 (i32.const 1092) (i32.const 1)) ;; a hitbox, and its max.x
  (f32.store (i32.const 1108) (f32.const inf))
  (call $scene.spawn (i32.const 1000) (i32.const 16)))
