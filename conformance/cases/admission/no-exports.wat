(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "A component without the game's exports is refused.",
  "expect": { "refused": ["vitrine:game/game"] }
};)
(component)
