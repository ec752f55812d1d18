(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#the-grid",
  "about": "The size alone passes the limit on vertices.",
  "expect": {"failure": {"export": "game.update", "kind": "limit", "limit": "vertices", "tick": 1}}
};)
(func $game.update (call $terrain.create (str "my:ground") (i32.const 65537) (i32.const 65537) (i32.const 16) (i32.const 0) (i32.const 16) (i32.const 0)))
