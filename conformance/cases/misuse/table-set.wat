(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#tables",
  "about": "A start function may set a table's element, and a tick may not.",
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(table 1 funcref)
(func $set
  (table.set (i32.const 0) (ref.null func)))
(start $set)
(func $game.update
  (call $set))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
;)
