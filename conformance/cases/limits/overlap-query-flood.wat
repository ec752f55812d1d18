(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "Asking in a loop what overlaps a pile of 20,000 boxes runs out of fuel.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $cabi_realloc (param i32 i32 i32 i32) (result i32)
  (i32.const 0x10000))
(memory $memory 4)
(func $game.update (local $n i32)
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (i32.store8 (i32.const 1092) (i32.const 1)) ;; a hitbox from (0, 0, 0) to (1, 1, 1)
  (v128.store (i32.const 1108) (v128.const f32x4 1 1 1 0))
  (loop $again
    (call $scene.spawn (i32.const 1000) (i32.const 16))
    (local.set $n (i32.add (local.get $n) (i32.const 1)))
    (br_if $again (i32.lt_u (local.get $n) (i32.const 20000))))
  (loop $forever
    (call $scene.overlapping (i32.const 1) (i32.const 16))
    (br $forever)))
