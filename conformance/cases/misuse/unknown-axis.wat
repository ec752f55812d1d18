(;{
  "vitrine": "case/1",
  "rule": "docs/controls.md#what-a-run-sees",
  "about": "An action's name is no axis.",
  "files": {
    "vitrine.json": {
      "vitrine": "project/1",
      "name": "case",
      "controls": {
        "actions": { "fire": {}, "jump": { "console": "a" } },
        "axes": { "aim": {}, "move": { "console": ["left", "right"] } }
      }
    }
  },
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update (drop (call $input.axis (str "jump") (i32.const 0))))
