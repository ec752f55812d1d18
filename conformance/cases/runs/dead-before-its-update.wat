(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#ticks",
  "about": "An entity that the game's own update despawns is not among those to update.",
  "kinds": ["bot"],
  "entities": [{"name": "a", "kind": "bot"}, {"name": "b", "kind": "bot"}],
  "expect": {"report": {"ok": true}}
};)
(func $game.update (call $scene.despawn (i32.const 1) (i32.const 16)))
(func $behaviour.update (param $ids i32) (param $count i32)
  (if (i32.ne (local.get $count) (i32.const 1)) (then unreachable))
  (if (i32.ne (i32.load (local.get $ids)) (i32.const 2)) (then unreachable)))
