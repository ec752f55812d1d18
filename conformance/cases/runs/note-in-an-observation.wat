(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#notes",
  "about": "So does a misuse in an observation.",
  "invariants": ["fair"],
  "scenario": {"invariants": ["fair"]},
  "expect": {
    "failure": {"export": "game.holds", "kind": "misuse", "tick": 0},
    "refused": ["last seen at rules.lua:7"]
  }
};)
(func $game.holds (param i32) (result i32)
  (call $log.note (str "rules.lua:7"))
  (drop (call $random.next-u64))
  (i32.const 1))
