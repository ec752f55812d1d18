(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#questions",
  "about": "A ray into the sky with a vast reach runs out of fuel.",
  "limits": {"fuel": 1000000},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1}}
};)
;; 5 by 5 samples from address 1024, in chunks of 2 cells.
(data (i32.const 16) "\03\00\00\00\02\00\00\00")
(func $create (param i32 i32)
  (call $terrain.create (local.get 0) (local.get 1) (i32.const 5) (i32.const 5) (i32.const 1024) (i32.const 25) (i32.const 16) (i32.const 2)))
(func $game.update
  (call $create (str "my:ground"))
  (call $terrain.raycast (str "my:ground") (f32.const 0) (f32.const 1) (f32.const 0) (f32.const 0) (f32.const 1) (f32.const 0) (i32.const 1) (f32.const 1e38) (i32.const 200)))
