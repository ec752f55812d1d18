(;{
  "vitrine": "case/1",
  "rule": "docs/controls.md#the-eight-buttons",
  "about": "A button to which no control is mapped is no action.",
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
(func $game.update (call $input.action (str "b") (i32.const 0) (i32.const 16)))
