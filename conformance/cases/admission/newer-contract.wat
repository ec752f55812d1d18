(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "An import from a newer contract is refused with its version.",
  "expect": { "refused": ["1.999.0"] }
};)
(component
  (import "vitrine:game/run@1.999.0" (instance (export "tick" (func (result u64))))))
