(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#edits",
  "about": "An observation cannot edit.",
  "render": {},
  "expect": {"failure": {"export": "game.draw", "kind": "misuse", "tick": 1}}
};)
;; 5 by 5 samples from address 1024, in chunks of 2 cells.
(data (i32.const 16) "\03\00\00\00\02\00\00\00")
(func $create (param i32 i32)
  (call $terrain.create (local.get 0) (local.get 1) (i32.const 5) (i32.const 5) (i32.const 1024) (i32.const 25) (i32.const 16) (i32.const 2)))
(func $game.update (call $create (str "my:ground")))
(func $game.draw (drop (call $terrain.set-heights (str "my:ground") (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 200) (i32.const 1))))
