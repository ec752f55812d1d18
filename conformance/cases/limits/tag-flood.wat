(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "A new tag every tick: the 33rd passes tags_per_entity.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "scenario": { "ticks": 40 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "tags_per_entity", "tick": 33 } }
};)
;; Returns the next of the names aa, ba, ca and so on.
(global $names (mut i32) (i32.const 0))
(func $fresh-name (result i32 i32)
  (i32.store8 (i32.const 32) (i32.add (i32.const 97) (i32.rem_u (global.get $names) (i32.const 26))))
  (i32.store8 (i32.const 33) (i32.add (i32.const 97) (i32.div_u (global.get $names) (i32.const 26))))
  (global.set $names (i32.add (global.get $names) (i32.const 1)))
  (i32.const 32) (i32.const 2))
(func $game.update
  (call $scene.add-tag (i32.const 1) (call $fresh-name)))
