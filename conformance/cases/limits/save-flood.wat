(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "A new save every tick: the 257th is one too many.",
  "scenario": { "ticks": 300 },
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "saves", "tick": 257 } }
};)
;; Returns the next of the names aa, ba, ca and so on.
(global $names (mut i32) (i32.const 0))
(func $fresh-name (result i32 i32)
  (i32.store8 (i32.const 32) (i32.add (i32.const 97) (i32.rem_u (global.get $names) (i32.const 26))))
  (i32.store8 (i32.const 33) (i32.add (i32.const 97) (i32.div_u (global.get $names) (i32.const 26))))
  (global.set $names (i32.add (global.get $names) (i32.const 1)))
  (i32.const 32) (i32.const 2))
(func $game.update
  (call $saves.write (call $fresh-name) (str "{}")))
