(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "A mutable global that holds a reference is refused.",
  "expect": { "refused": ["global", "reference"] }
};)
(global (mut funcref) (ref.null func))
