(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#the-grid",
  "about": "A height is NaN.",
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
;; 5 by 5 samples from address 1024, in chunks of 2 cells.
(data (i32.const 16) "\03\00\00\00\02\00\00\00")
(func $create (param i32 i32)
  (call $terrain.create (local.get 0) (local.get 1) (i32.const 5) (i32.const 5) (i32.const 1024) (i32.const 25) (i32.const 16) (i32.const 2)))
(func $game.update (f32.store (i32.const 1028) (f32.const nan)) (call $create (str "my:ground")))
