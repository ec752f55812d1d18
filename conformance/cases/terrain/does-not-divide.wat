(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#the-grid",
  "about": "32 samples a side do not make chunks of 32 cells.",
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update (call $terrain.create (str "my:ground") (i32.const 32) (i32.const 32) (i32.const 1024) (i32.const 1024) (i32.const 16) (i32.const 0)))
