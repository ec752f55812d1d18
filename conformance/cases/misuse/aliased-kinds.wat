(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#kinds",
  "about": "4096 kinds that are all one string of 128 MiB are a misuse, and do not exhaust the host.",
  "expect": { "failure": { "export": "behaviour.kinds", "kind": "misuse", "tick": 0 } }
};)
(memory $memory 2050)
(func $behaviour.kinds (result i32) (local $n i32)
  (memory.fill (i32.const 0x20000) (i32.const 97) (i32.const 0x8000000))
  (loop $again
    ;; The address 0x20000 and the length 128 MiB.
    (i64.store offset=0x10000 (i32.shl (local.get $n) (i32.const 3)) (i64.const 0x08000000_00020000))
    (local.set $n (i32.add (local.get $n) (i32.const 1)))
    (br_if $again (i32.lt_u (local.get $n) (i32.const 4096))))
  (i32.store (i32.const 16) (i32.const 0x10000))
  (i32.store (i32.const 20) (i32.const 4096))
  (i32.const 16))
