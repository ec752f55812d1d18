(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#asking-a-world",
  "about": "Without a world `stream` gives nothing, and a question is a misuse.",
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}, "refused": ["no world"]}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.init (result i32)
  (call $worlds.stream (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 0))
  (call $expect (i32.load8_u (i32.const 24)) (i32.const 0))
  (i32.const 0))
(func $game.update
  (call $worlds.focus (f32.const 0) (f32.const 0)))
