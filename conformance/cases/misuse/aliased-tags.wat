(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-properties",
  "about": "32 tags that are all one string of 28 MiB are a misuse, and do not exhaust the host.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(memory $memory 450)
(func $game.update (local $n i32)
  (memory.fill (i32.const 0x20000) (i32.const 97) (i32.const 0x1c00000))
  (loop $again
    ;; The address 0x20000 and the length 28 MiB.
    (i64.store offset=0x10000 (i32.shl (local.get $n) (i32.const 3)) (i64.const 0x01c00000_00020000))
    (local.set $n (i32.add (local.get $n) (i32.const 1)))
    (br_if $again (i32.lt_u (local.get $n) (i32.const 32))))
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (i32.store (i32.const 1080) (i32.const 0x10000)) ;; tags
  (i32.store (i32.const 1084) (i32.const 32))
  (call $scene.spawn (i32.const 1000) (i32.const 16)))
