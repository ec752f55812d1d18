(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "50,000 boxes that stood apart and move to one place pass the contact limit.",
  "kinds": ["bot"],
  "expect": { "failure": { "export": "end-of-tick", "kind": "limit", "limit": "contacts", "tick": 1 } }
};)
(func $game.init (result i32) (local $n i32)
  (i64.store (i32.const 1000) (i64.load (ref-str "bot"))) ;; the template's kind
  (i32.store8 (i32.const 1092) (i32.const 1)) ;; a hitbox from (0, 0, 0) to (1, 1, 1)
  (v128.store (i32.const 1108) (v128.const f32x4 1 1 1 0))
  (loop $again
    (f32.store (i32.const 1032) (f32.convert_i32_u (local.get $n))) ;; position.x
    (call $scene.spawn (i32.const 1000) (i32.const 16))
    (local.set $n (i32.add (local.get $n) (i32.const 1)))
    (br_if $again (i32.lt_u (local.get $n) (i32.const 50000))))
  (i32.const 0))
(func $game.update (local $n i32)
  (loop $again
    (call $scene.set-position (i32.add (local.get $n) (i32.const 1)) (f32.const 0) (f32.const 0) (f32.const 0))
    (local.set $n (i32.add (local.get $n) (i32.const 1)))
    (br_if $again (i32.lt_u (local.get $n) (i32.const 50000)))))
