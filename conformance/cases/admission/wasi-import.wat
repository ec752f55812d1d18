(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "A WASI import is refused by name.",
  "expect": { "refused": ["wasi:random/random"] }
};)
(component
  (import "wasi:random/random@0.2.0" (instance (export "get-random-u64" (func (result u64))))))
