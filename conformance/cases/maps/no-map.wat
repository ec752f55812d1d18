(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#questions",
  "about": "Without a map, a question is a misuse.",
  "expect": {
    "failure": {"export": "game.update", "kind": "misuse", "tick": 1},
    "refused": ["the scene has no map"]
  }
};)
(func $game.update
  (call $map.size (i32.const 16)))
