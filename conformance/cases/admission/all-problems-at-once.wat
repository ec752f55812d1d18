(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "A refusal names everything that is wrong.",
  "expect": { "refused": ["memory_bytes", "table_elements"] }
};)
(memory $memory 4097)
(table 1000001 funcref)
