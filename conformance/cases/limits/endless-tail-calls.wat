(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#depth",
  "about": "A tail call replaces its caller's frame, so endless ones run out of fuel and not of depth.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update
  (return_call $game.update))
