(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#spawning-a-prefab",
  "about": "A parent spawns before its child, names get the prefix, and turns are about the footprint's centre, (2, 1).",
  "kinds": ["bot"],
  "files": {
    "assets/prefabs/hut.vprefab": {
      "vitrine": "prefab/1", "footprint": [4, 2], "tags": ["home"],
      "entities": [
        { "name": "lid", "kind": "bot", "parent": "box", "position": [0, 1, 0] },
        { "name": "box", "kind": "static", "position": [1, 0, 0.5], "tags": ["wood"] },
        { "name": "pin", "kind": "static", "rotation_deg": [0, -90, 0], "frame": 3 }
      ]
    }
  },
  "scenario": {
    "expect": [
      { "tick": 1, "trace": "spawn", "count_min": 12, "count_max": 12 },
      { "tick": 1, "entity": "hut_box", "path": "position", "op": "==", "value": [11, 20, 30.5] },
      { "tick": 1, "entity": "hut_box", "path": "tags", "op": "==", "value": ["wood"] },
      { "tick": 1, "entity": "hut_lid", "path": "position", "op": "==", "value": [11, 21, 30.5] },
      { "tick": 1, "entity": "hut_pin", "path": "frame", "op": "==", "value": 3 },
      { "tick": 1, "entity": "a_box", "path": "position", "op": "==", "value": [11.5, 20, 32] },
      { "tick": 1, "entity": "a_lid", "path": "parent", "op": "==", "value": "a_box" },
      { "tick": 1, "entity": "a_pin", "path": "rotation_deg", "op": "==", "value": [0, 0, 0] },
      { "tick": 1, "entity": "a_box#7", "path": "position", "op": "==", "value": [13, 20, 31.5] },
      { "tick": 1, "entity": "a_lid#8", "path": "parent", "op": "==", "value": "a_box#7" },
      { "tick": 1, "entity": "b_box", "path": "position", "op": "==", "value": [12.5, 20, 30] }
    ]
  },
  "expect": { "report": { "verdict": "pass" } }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $place (param $prefix i32) (param $length i32) (param $turns i32)
  (call $scene.spawn-prefab (str "hut") (local.get $prefix) (local.get $length)
    (f32.const 10) (f32.const 20) (f32.const 30) (local.get $turns) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0)))
(func $game.update
  (call $place (str "") (i32.const 0))
  (call $expect (i32.load (i32.const 24)) (i32.const 3)) ;; the entities, in file order
  (call $expect (i32.load (i32.load (i32.const 20))) (i32.const 2))
  (call $expect (i32.load (i32.const 32)) (i32.const 1)) ;; the one to construct
  (call $expect (i32.load (i32.load (i32.const 28))) (i32.const 2))
  (call $place (str "a") (i32.const 1))
  (call $place (str "a") (i32.const 6))
  (call $place (str "b") (i32.const -1))
  (call $scene.spawn-prefab (str "hat") (str "") (f32.const 0) (f32.const 0) (f32.const 0) (i32.const 0) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $scene.prefab-footprint (str "hut") (i32.const 16))
  (call $expect (i32.trunc_f32_s (f32.load (i32.const 20))) (i32.const 4))
  (call $expect (i32.trunc_f32_s (f32.load (i32.const 24))) (i32.const 2))
  (call $scene.prefab-tags (str "hut") (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 1)))
