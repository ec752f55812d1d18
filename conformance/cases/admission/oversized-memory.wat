(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "A memory that starts one page past memory_bytes is refused.",
  "expect": { "refused": ["memory_bytes"] }
};)
(memory $memory 4097)
