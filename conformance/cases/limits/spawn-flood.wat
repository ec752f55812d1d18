(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Spawning in a loop passes the entity limit.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "entities", "tick": 1 } }
};)
(func $game.update
  (i64.store (i32.const 1000) (i64.load (ref-str "static"))) ;; the template's kind
  (loop $forever
    (call $scene.spawn (i32.const 1000) (i32.const 16))
    (br $forever)))
