(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop of arithmetic on subnormals, which is slow on many CPUs, runs out of fuel.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update (local $x v128) (local $one v128)
  (v128.store (i32.const 16) (v128.const f32x4 1e-40 1e-40 1e-40 1e-40))
  (v128.store (i32.const 32) (v128.const f32x4 1 1 1 1))
  (local.set $x (v128.load (i32.const 16)))
  (local.set $one (v128.load (i32.const 32)))
  (loop $forever
    (local.get $x)
    (f32x4.mul (local.get $one))
    (f32x4.mul (local.get $one))
    (f32x4.mul (local.get $one))
    (f32x4.mul (local.get $one))
    (f32x4.mul (local.get $one))
    (f32x4.mul (local.get $one))
    (f32x4.mul (local.get $one))
    (f32x4.mul (local.get $one))
    (local.set $x)
    (v128.store (i32.const 16) (local.get $x))
    (br $forever)))
