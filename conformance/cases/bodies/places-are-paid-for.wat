(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "1000 ids cost 20,000 as an argument, and 280,000 more.",
  "limits": {"fuel": 150000},
  "expect": {"failure": {"export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1}}
};)
(func $game.update (call $bodies.places (i32.const 1024) (i32.const 1000) (i32.const 16)))
