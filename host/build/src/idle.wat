;; A game that does nothing. Address 0 holds zeros: an `ok`, an empty list and an empty string.
(module
  (memory (export "memory") 1)

  ;; Every list that the host passes goes to address 16, and is never read.
  (func (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
    (if (i32.ge_u (i32.shr_u (i32.add (local.get $size) (i32.const 16)) (i32.const 16)) (memory.size))
      (then (drop (memory.grow (i32.add (i32.shr_u (local.get $size) (i32.const 16)) (i32.const 1))))))
    (i32.const 16))

  (func (export "vitrine:game/game@1.1.0#init") (result i32) (i32.const 0))
  (func (export "vitrine:game/game@1.1.0#update"))
  (func (export "vitrine:game/game@1.1.0#draw"))
  (func (export "vitrine:game/game@1.1.0#invariants") (result i32) (i32.const 0))
  (func (export "vitrine:game/game@1.1.0#holds") (param i32) (result i32) (i32.const 1))
  (func (export "vitrine:game/behaviour@1.1.0#kinds") (result i32) (i32.const 0))
  (func (export "vitrine:game/behaviour@1.1.0#construct") (param i32 i32))
  (func (export "vitrine:game/behaviour@1.1.0#update") (param i32 i32))
  (func (export "vitrine:game/behaviour@1.1.0#states") (param i32 i32) (result i32) (i32.const 0)))
