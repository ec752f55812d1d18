(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "A child of the last entity every tick: the 65th has too many ancestors.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "scenario": { "ticks": 70 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "hierarchy_depth", "tick": 65 } }
};)
(func $game.update
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (i32.store8 (i32.const 1072) (i32.const 1)) ;; parent
  (i32.store (i32.const 1076) (i32.wrap_i64 (call $run.tick)))
  (call $scene.spawn (i32.const 1000) (i32.const 16)))
