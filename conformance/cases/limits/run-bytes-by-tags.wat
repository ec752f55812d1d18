(;{
  "vitrine": "case/1",
  "rule": "docs/spec/memory.md#a-run",
  "about": "Entities with 32 new tags each pass run_bytes long before the entity limit.",
  "scenario": { "ticks": 1 },
  "limits": { "vitrine": "limits/1", "run_bytes": 33554432 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "run_bytes", "tick": 1 } }
};)
(func $game.update (local $made i32) (local $tag i32)
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (i64.store (i32.const 1080) (i64.const 0x20_0000_0800)) ;; its 32 tags, listed at 2048
  (loop $forever
    (local.set $tag (i32.shl (i32.and (local.get $made) (i32.const 31)) (i32.const 3)))
    (i32.store offset=2048 (local.get $tag) (i32.add (local.get $tag) (i32.const 4096)))
    (i32.store offset=2052 (local.get $tag) (i32.const 8))
    ;; Eight letters, which spell the count.
    (i32.store offset=4096 (local.get $tag) (i32.add (i32.and (local.get $made) (i32.const 0x0f0f0f0f)) (i32.const 0x61616161)))
    (i32.store offset=4100 (local.get $tag) (i32.add (i32.and (i32.shr_u (local.get $made) (i32.const 4)) (i32.const 0x0f0f0f0f)) (i32.const 0x61616161)))
    (if (i32.eq (local.get $tag) (i32.const 248)) (then (call $scene.spawn (i32.const 1000) (i32.const 16))))
    (local.set $made (i32.add (local.get $made) (i32.const 1)))
    (br $forever)))
