(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "The game's update and the behaviours, at 1001 each, share one tick's fuel.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "limits": { "vitrine": "limits/1", "fuel": 2000 },
  "expect": { "failure": { "export": "behaviour.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update
  (drop (memory.grow (i32.const 0))))
(func $behaviour.update (param i32 i32)
  (drop (memory.grow (i32.const 0))))
