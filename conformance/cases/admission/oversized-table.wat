(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "A table that starts past table_elements is refused.",
  "expect": { "refused": ["table_elements"] }
};)
(table 1000001 funcref)
