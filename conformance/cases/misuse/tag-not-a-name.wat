(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-properties",
  "about": "A tag must be a name.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "misuse", "tick": 1 } }
};)
(func $game.update
  (call $scene.add-tag (i32.const 1) (str "Not a name")))
