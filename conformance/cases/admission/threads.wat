(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#admission",
  "about": "Atomic instructions are refused.",
  "expect": { "refused": ["threads"] }
};)
(func $game.update
  (drop (i32.atomic.load (i32.const 16))))
