(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "A second memory is refused.",
  "expect": { "refused": ["memor"] }
};)
(memory $memory 2)
(memory $second 1)
