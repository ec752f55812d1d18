(;{
  "vitrine": "case/1",
  "rule": "docs/movement.md#limits",
  "about": "A mover needs a box.",
  "entities": [{"name": "dot", "kind": "static"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}}
};)
(func $game.update
  (call $motion.slide (i32.const 1) (f32.const 1) (f32.const 0) (f32.const 1.2) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16)))
