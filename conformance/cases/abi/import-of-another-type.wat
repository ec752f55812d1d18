(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "An import with one of the contract's names must have its type.",
  "expect": {"refused": ["does not match", "tick"]}
};)
(component
  (import "vitrine:game/run@1.0.0" (instance (export "tick" (func (result s64)))))
  (instance $none)
  (export "vitrine:game/game@1.0.0" (instance $none))
  (export "vitrine:game/behaviour@1.0.0" (instance $none)))
