(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#open-games",
  "about": "A tag may have 256 bytes, and not 257.",
  "kinds": ["*"],
  "entities": [{"name": "rock", "kind": "static"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}, "refused": ["too long"]}
};)
(func $game.init (result i32)
  (call $scene.add-tag (i32.const 1) (i32.const 1024) (i32.const 256))
  (i32.const 0))
(func $game.update
  (call $scene.add-tag (i32.const 1) (i32.const 1024) (i32.const 257)))
