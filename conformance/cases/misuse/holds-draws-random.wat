(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "An observation may not draw a random number.",
  "invariants": ["sound"],
  "scenario": { "invariants": ["sound"] },
  "expect": { "failure": { "export": "game.holds", "kind": "misuse", "tick": 0 } }
};)
(func $game.holds (param i32) (result i32)
  (drop (call $random.next-u64))
  (i32.const 1))
