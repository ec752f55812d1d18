(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#fields",
  "about": "A speed is not negative.",
  "entities": [{"name": "a", "kind": "static"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update (call $scene.set-anim-speed (i32.const 1) (f32.const -1)))
