(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#canonical-json",
  "about": "A state of sixteen million numbers, cut short, is a misuse and does not exhaust the host.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "expect": { "failure": { "export": "behaviour.states", "kind": "misuse", "tick": 0 } }
};)
(memory $memory 514)
(func $behaviour.states (param i32 i32) (result i32) (local $n i32)
  (loop $again
    (v128.store offset=0x10000 (i32.shl (local.get $n) (i32.const 4)) (i16x8.splat (i32.const 0x302c))) ;; ,0
    (local.set $n (i32.add (local.get $n) (i32.const 1)))
    (br_if $again (i32.lt_u (local.get $n) (i32.const 2000000))))
  (i32.store8 (i32.const 0x10000) (i32.const 91)) ;; [
  (i32.store (i32.const 16) (i32.const 0x10000))
  (i32.store (i32.const 20) (i32.const 32000000))
  (i32.const 16))
