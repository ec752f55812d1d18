(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#entity-properties",
  "about": "A clip of two frames at the tick rate is done after two tick ends. One that loops or leads on never is.",
  "invariants": ["seen"],
  "files": {
    "assets/textures/sheet.vtex": {
      "vitrine": "texture/1",
      "size": [2, 1],
      "grid": [2, 1],
      "layers": [
        {"type": "solid", "color": "#ff0000"},
        {"type": "rect", "xy": [1, 0], "size": [1, 1], "color": "#0000ff"}
      ],
      "clips": {
        "once": {"frames": [0, 1], "fps": 20, "loop": false},
        "round": {"frames": [0], "fps": 20},
        "lead": {"frames": [0], "fps": 20, "loop": false, "next": "round"}
      }
    },
    "assets/materials/sheet.vmat": {"vitrine": "material/1", "texture": "sheet", "unlit": true, "filter": "nearest"},
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 20}
  },
  "entities": [
    {"name": "once", "kind": "static", "material": "sheet", "anim": "once"},
    {"name": "round", "kind": "static", "material": "sheet", "anim": "round"},
    {"name": "lead", "kind": "static", "material": "sheet", "anim": "lead"},
    {"name": "still", "kind": "static"}
  ],
  "scenario": {"ticks": 3, "invariants": ["seen"]},
  "expect": {"report": {"verdict": "pass"}}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (call $expect (call $scene.anim-done (i32.const 1)) (i64.ge_u (call $run.tick) (i64.const 2)))
  (call $expect (call $scene.anim-done (i32.const 2)) (i32.const 0))
  (call $expect (call $scene.anim-done (i32.const 3)) (i32.const 0))
  (call $expect (call $scene.anim-done (i32.const 4)) (i32.const 0)))
(func $game.holds (param i32) (result i32)
  (i32.eq (call $scene.anim-done (i32.const 1)) (i64.ge_u (call $run.tick) (i64.const 1))))
