(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop of stores runs out of fuel.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update (local $n i32)
  (loop $forever
    (i64.store offset=4092 (local.get $n) (i64.const 1))
    (i64.store offset=4100 (local.get $n) (i64.const 1))
    (i64.store offset=4108 (local.get $n) (i64.const 1))
    (i64.store offset=4116 (local.get $n) (i64.const 1))
    (i64.store offset=4124 (local.get $n) (i64.const 1))
    (i64.store offset=4132 (local.get $n) (i64.const 1))
    (i64.store offset=4140 (local.get $n) (i64.const 1))
    (i64.store offset=4148 (local.get $n) (i64.const 1))
    (br $forever)))
