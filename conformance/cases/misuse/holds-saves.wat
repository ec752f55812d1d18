(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "An observation may not write a save.",
  "invariants": ["sound"],
  "scenario": { "invariants": ["sound"] },
  "expect": { "failure": { "export": "game.holds", "kind": "misuse", "tick": 0 } }
};)
(func $game.holds (param i32) (result i32)
  (call $saves.write (str "best") (str "{}"))
  (i32.const 1))
