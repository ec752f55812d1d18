(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#depth",
  "about": "Endless recursion passes the depth limit.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "depth", "tick": 1 } }
};)
(func $game.update
  (call $game.update))
