(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#kinds",
  "about": "A game may not list a built-in kind.",
  "kinds": ["static"],
  "expect": { "failure": { "export": "behaviour.kinds", "kind": "misuse", "tick": 0 } }
};)
