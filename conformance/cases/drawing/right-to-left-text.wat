(;{
  "vitrine": "case/1",
  "rule": "docs/text.md#directions",
  "about": "In a paragraph from right to left, what comes first lies on the right.",
  "render": { "picture": ["................########"], "colors": { "#": "#ffffff", ".": "#202830" } }
};)
;; 8 0 0 0 3 0.0 -7.0 8.0 4294967295 2 5 1
(data (i32.const 16) "\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\03\00\00\00\00\00\00\00\00\00\e0\c0\00\00\00\41\ff\ff\ff\ff\02\00\00\00\05\00\00\00\01\00\00\00")
(func $game.draw (call $draw.overlay (i32.const 16) (i32.const 12) (str "_  ")))
