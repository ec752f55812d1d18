(;{
  "vitrine": "case/1",
  "rule": "docs/limits.md#the-table",
  "about": "Even calls that name no voice pass sounds_per_tick.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "sounds_per_tick", "tick": 1 } }
};)
(func $game.update
  (loop $forever
    (call $sound.stop (i64.const 0))
    (br $forever)))
