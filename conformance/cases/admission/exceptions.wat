(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "Exceptions are refused.",
  "expect": { "refused": ["exceptions"] }
};)
(tag $oops)
(func $game.update
  (throw $oops))
