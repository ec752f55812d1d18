(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#passing-values",
  "about": "An interface must have all its functions.",
  "expect": {"refused": ["game.init is missing"]}
};)
(component
  (instance $none)
  (export "vitrine:game/game@1.0.0" (instance $none))
  (export "vitrine:game/behaviour@1.0.0" (instance $none)))
