(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#placing-a-prefab-by-its-corner",
  "about": "The turned footprint starts at the corner, and a child comes without its parent.",
  "kinds": ["bot"],
  "files": {
    "assets/prefabs/hut.vprefab": {
      "vitrine": "prefab/1",
      "footprint": [4, 2],
      "entities": [
        {"name": "lid", "kind": "bot", "parent": "box", "position": [0, 1, 0]},
        {"name": "box", "kind": "static", "position": [1, 0, 0.5]}
      ]
    }
  },
  "scenario": {
    "expect": [
      {"tick": 1, "entity": "hut_lid", "path": "position", "op": "==", "value": [0, 1, 0]},
      {"tick": 1, "entity": "hut_lid", "path": "parent", "op": "==", "value": ""},
      {"tick": 1, "entity": "a_box", "path": "position", "op": "==", "value": [11, 20, 30.5]},
      {"tick": 1, "entity": "b_box", "path": "position", "op": "==", "value": [10.5, 20, 33]},
      {"tick": 1, "entity": "c_box", "path": "position", "op": "==", "value": [13, 20, 31.5]},
      {"tick": 1, "entity": "d_box", "path": "position", "op": "==", "value": [11.5, 20, 31]},
      {"tick": 1, "trace": "spawn", "count_min": 5, "count_max": 5}
    ]
  },
  "expect": {"report": {"verdict": "pass"}}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
;; The string or list whose address and length lie at $pair must have these bytes.
(func $expect-text (param $pair i32) (param $text i32) (param $length i32)
  (call $expect (i32.load offset=4 (local.get $pair)) (local.get $length))
  (loop $next
    (if (local.get $length)
      (then
        (local.set $length (i32.sub (local.get $length) (i32.const 1)))
        (call $expect
          (i32.load8_u (i32.add (i32.load (local.get $pair)) (local.get $length)))
          (i32.load8_u (i32.add (local.get $text) (local.get $length))))
        (br $next)))))
(func $game.update
  (call $scene.prefab-entities (str "hut") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $expect (i32.load (i32.const 24)) (i32.const 2))
  (call $expect-text (i32.add (i32.load (i32.const 20)) (i32.const 0)) (str "lid"))
  (call $expect-text (i32.add (i32.load (i32.const 20)) (i32.const 8)) (str "box"))
  (call $scene.prefab-entities (str "hat") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $scene.prefab-parent (str "hut") (i32.const 0) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $expect (i32.load (i32.const 20)) (i32.const 1))
  (call $scene.prefab-parent (str "hut") (i32.const 1) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $scene.place-prefab-entity (str "hut") (i32.const 0) (str "") (f32.const 10) (f32.const 20) (f32.const 30) (i32.const 1) (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const 1))
  (call $expect (i32.load8_u (i32.const 20)) (i32.const 1))
  (call $scene.place-prefab-entity (str "hut") (i32.const 1) (str "a") (f32.const 10) (f32.const 20) (f32.const 30) (i32.const 0) (i32.const 16))
  (call $scene.place-prefab-entity (str "hut") (i32.const 1) (str "b") (f32.const 10) (f32.const 20) (f32.const 30) (i32.const 1) (i32.const 16))
  (call $scene.place-prefab-entity (str "hut") (i32.const 1) (str "c") (f32.const 10) (f32.const 20) (f32.const 30) (i32.const 2) (i32.const 16))
  (call $scene.place-prefab-entity (str "hut") (i32.const 1) (str "d") (f32.const 10) (f32.const 20) (f32.const 30) (i32.const -1) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 20)) (i32.const 0)))
