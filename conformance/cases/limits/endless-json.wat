(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "Replacing a save of many numbers in a loop runs out of fuel.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update (local $n i32)
  (loop $again
    (v128.store offset=16 (i32.shl (local.get $n) (i32.const 4)) (i32x4.splat (i32.const 0x312e302c))) ;; ,0.1
    (local.set $n (i32.add (local.get $n) (i32.const 1)))
    (br_if $again (i32.lt_u (local.get $n) (i32.const 1000))))
  (i32.store8 (i32.const 16) (i32.const 91)) ;; [
  (i32.store8 (i32.const 16016) (i32.const 93)) ;; ]
  (loop $forever
    (call $saves.write (str "big") (i32.const 16) (i32.const 16001))
    (br $forever)))
