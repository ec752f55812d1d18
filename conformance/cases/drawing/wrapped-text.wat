(;{
  "vitrine": "case/1",
  "rule": "docs/text.md#wrapping-and-aligning",
  "about": "Underscores wrap at the space, lie on the right, and end at y.",
  "render": { "picture": [".################.", ".........########."], "colors": { "#": "#ffffff", ".": "#202830" } }
};)
;; 8 0 0 0 4 1.0 2.0 8.0 4294967295 8 1 16.0 2 2 3 2 4 0.125
(data (i32.const 16) "\08\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\04\00\00\00\00\00\80\3f\00\00\00\40\00\00\00\41\ff\ff\ff\ff\08\00\00\00\01\00\00\00\00\00\80\41\02\00\00\00\02\00\00\00\03\00\00\00\02\00\00\00\04\00\00\00\00\00\00\3e")
(func $game.draw (call $draw.overlay (i32.const 16) (i32.const 18) (str "__ _")))
