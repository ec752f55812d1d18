(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Giving an entity a parent counts the ancestors of its descendants too.",
  "entities": [
    { "name": "a", "kind": "static" },
    { "name": "b", "kind": "static" },
    { "name": "c", "kind": "static", "parent": "b" },
    { "name": "d", "kind": "static", "parent": "c" }
  ],
  "limits": { "vitrine": "limits/1", "hierarchy_depth": 2 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "hierarchy_depth", "tick": 1 } }
};)
(func $game.update
  (call $scene.set-parent (i32.const 2) (i32.const 1) (i32.const 1) (i32.const 16)))
