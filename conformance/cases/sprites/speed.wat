(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#clips",
  "about": "A clip goes on from where it is when its speed halves, stops and doubles, across a restore.",
  "files": {
    "assets/textures/sheet.tex.json": {
      "vitrine": "texture/1",
      "size": [4, 1],
      "grid": [4, 1],
      "frame_ms": [50, 150, 50, 100],
      "layers": [
        {"type": "rect", "xy": [0, 0], "size": [1, 1], "color": "#ff0000"},
        {"type": "rect", "xy": [1, 0], "size": [1, 1], "color": "#00ff00"},
        {"type": "rect", "xy": [2, 0], "size": [1, 1], "color": "#0000ff"},
        {"type": "rect", "xy": [3, 0], "size": [1, 1], "color": "#ffffff"}
      ],
      "clips": {"all": {"frames": [0, 1, 2, 3]}, "even": {"frames": [0, 1, 2, 3], "fps": 20}}
    }
  },
  "entities": [{"name": "a", "sprite": "sheet", "position": [0, 0], "anim": "even"}],
  "scenario": {
    "ticks": 8,
    "expect": [
      {"tick": 0, "entity": "a", "path": "frame", "op": "==", "value": 0},
      {"tick": 1, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 2, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 3, "entity": "a", "path": "frame", "op": "==", "value": 2},
      {"tick": 4, "entity": "a", "path": "frame", "op": "==", "value": 2},
      {"tick": 5, "entity": "a", "path": "frame", "op": "==", "value": 2},
      {"tick": 6, "entity": "a", "path": "frame", "op": "==", "value": 2},
      {"tick": 7, "entity": "a", "path": "frame", "op": "==", "value": 0},
      {"tick": 8, "entity": "a", "path": "frame", "op": "==", "value": 2},
      {"tick": 4, "entity": "a", "path": "anim_speed", "op": "==", "value": 0.5}
    ]
  },
  "restore_at": 3,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 2)) (then (call $scene.set-anim-speed (i32.const 1) (f32.const 0.5))))
  (if (i64.eq (call $run.tick) (i64.const 5)) (then (call $scene.set-anim-speed (i32.const 1) (f32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 7)) (then (call $scene.set-anim-speed (i32.const 1) (f32.const 2)))))
