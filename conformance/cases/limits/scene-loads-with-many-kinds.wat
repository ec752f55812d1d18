(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "Loading an empty scene costs no more for a game with 4096 kinds.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
;; Each name is the three hex digits of a scrambled index, as letters. The list is at 0x18000.
(func $behaviour.kinds (result i32) (local $index i32) (local $code i32) (local $at i32)
  (loop $next
    (local.set $code (i32.mul (local.get $index) (i32.const 2731)))
    (local.set $at (i32.shl (local.get $index) (i32.const 3)))
    (i32.store offset=0x10000 (local.get $at) (i32.add (i32.const 0x616161)
      (i32.or (i32.and (local.get $code) (i32.const 0x0f0f))
              (i32.shl (i32.and (local.get $code) (i32.const 0xf0)) (i32.const 12)))))
    (i32.store offset=0x18000 (local.get $at) (i32.add (local.get $at) (i32.const 0x10000)))
    (i32.store offset=0x18004 (local.get $at) (i32.const 3))
    (br_if $next (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 1))) (i32.const 4096))))
  (i32.store (i32.const 16) (i32.const 0x18000))
  (i32.store (i32.const 20) (i32.const 4096))
  (i32.const 16))
(func $game.update (loop $forever (call $scene.load (str "main") (i32.const 32)) (br $forever)))
