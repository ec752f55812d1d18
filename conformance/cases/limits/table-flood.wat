(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "A start function that grows a table in a loop passes table_elements.",
  "expect": { "failure": { "export": "start", "kind": "limit", "limit": "table_elements", "tick": 0 } }
};)
(table 1 funcref)
(func $start
  (loop $forever
    (drop (table.grow (ref.null func) (i32.const 1000)))
    (br $forever)))
(start $start)
