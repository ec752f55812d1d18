(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#pausing",
  "about": "From tick 2 to tick 5 a behaviour, a clip and collisions stop, across a restore.",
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
  "kinds": ["counter"],
  "entities": [
    {"name": "a", "sprite": "sheet", "position": [0, 0], "anim": "even", "kind": "counter"},
    {"name": "b", "sprite": "sheet", "position": [9, 0]}
  ],
  "scenario": {
    "ticks": 6,
    "expect": [
      {"tick": 0, "entity": "a", "path": "frame", "op": "==", "value": 0},
      {"tick": 1, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 2, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 3, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 4, "entity": "a", "path": "frame", "op": "==", "value": 1},
      {"tick": 5, "entity": "a", "path": "frame", "op": "==", "value": 2},
      {"tick": 6, "entity": "a", "path": "frame", "op": "==", "value": 3},
      {"tick": 4, "trace": "updated", "count_min": 1, "count_max": 1},
      {"tick": 6, "trace": "updated", "count_min": 3, "count_max": 3},
      {"tick": 6, "trace": "collision", "count_max": 0},
      {"tick": 3, "entity": "b", "path": "position.x", "op": "==", "value": 0}
    ]
  },
  "restore_at": 3,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 2)) (then (call $scene.set-paused (i32.const 1))))
  (if (i64.eq (call $run.tick) (i64.const 3)) (then (call $scene.set-position (i32.const 2) (f32.const 0) (f32.const 0) (f32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 5)) (then (call $scene.set-paused (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 6)) (then (if (i64.ne (call $scene.clock) (i64.const 3)) (then unreachable)))))
(func $behaviour.update (param i32 i32) (call $trace.emit (str "updated") (str "")))
