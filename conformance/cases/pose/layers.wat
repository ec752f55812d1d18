(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#layers",
  "about": "A layer moves only its node, fades in and out by itself, and one that loops lasts until it is stopped.",
  "entities": [{"name": "a", "kind": "static", "model": "arm", "anim": "Slide"}],
  "scenario": {"ticks": 16},
  "restore_at": 4,
  "expect": {"report": {"verdict": "pass"}},
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 8},
    "assets/models/arm.gltf": {
      "asset": {"version": "2.0"},
      "nodes": [{"name": "root", "children": [1, 2]}, {"name": "Hand.R", "translation": [2, 0, 0]}, {"name": "hat", "translation": [0, 1, 0]}],
      "animations": [{"name": "Slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 0, "output": 1}]}, {"name": "Reach", "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}, {"sampler": 1, "target": {"node": 2, "path": "translation"}}], "samplers": [{"input": 2, "output": 3}, {"input": 4, "output": 5}]}],
      "accessors": [{"bufferView": 0, "byteOffset": 0, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 8, "count": 2, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 32, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 40, "count": 2, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 64, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 72, "count": 2, "componentType": 5126, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 96}],
      "buffers": [{"byteLength": 96, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABBAAAAAAAAAAAAAAAAAACAPwAAAEAAAAAAAAAAAAAAAEAAAAAAAAAAQQAAAAAAAIA/AAAAAAAAgD8AAAAAAAAAAAAAgD8AAABB"}]
    }
  }
};)
(func $is (param $at i32) (param $x f32) (param $y f32) (param $z f32)
  (if (f32.ne (f32.load (local.get $at)) (local.get $x)) (then unreachable))
  (if (f32.ne (f32.load offset=4 (local.get $at)) (local.get $y)) (then unreachable))
  (if (f32.ne (f32.load offset=8 (local.get $at)) (local.get $z)) (then unreachable)))
(func $is-at (param i32 i32 f32 f32 f32)
  (call $pose.node-matrix (i32.const 1) (local.get 0) (local.get 1) (i32.const 16))
  (call $is (i32.const 52) (local.get 2) (local.get 3) (local.get 4)))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1)) (then
    (call $pose.play-layer (i32.const 1) (str "Reach") (str "Hand.R") (f32.const 0.25) (i32.const 0) (f32.const 1) (f32.const 1))))
  (if (i64.eq (call $run.tick) (i64.const 2)) (then
    (call $is-at (str "Hand.R") (f32.const 4) (f32.const 0) (f32.const 0.5))
    (call $is-at (str "hat") (f32.const 2) (f32.const 1) (f32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 5)) (then
    (call $is-at (str "Hand.R") (f32.const 7) (f32.const 0) (f32.const 4))
    (call $pose.layer (i32.const 1) (str "Hand.R") (i32.const 16))
    (if (i32.eqz (i32.load8_u (i32.const 16))) (then unreachable))
    (call $pose.layer (i32.const 1) (str "") (i32.const 16))
    (if (i32.load8_u (i32.const 16)) (then unreachable))))
  (if (i64.eq (call $run.tick) (i64.const 8)) (then
    (call $is-at (str "Hand.R") (f32.const 2) (f32.const 0) (f32.const 3.5))))
  (if (i64.eq (call $run.tick) (i64.const 9)) (then
    (call $is-at (str "Hand.R") (f32.const 3) (f32.const 0) (f32.const 0))
    (call $pose.layer (i32.const 1) (str "Hand.R") (i32.const 16))
    (if (i32.load8_u (i32.const 16)) (then unreachable))
    (call $pose.play-layer (i32.const 1) (str "Reach") (str "") (f32.const 0) (i32.const 1) (f32.const 0.5) (f32.const 2))))
  (if (i64.eq (call $run.tick) (i64.const 14)) (then
    (call $is-at (str "hat") (f32.const 6) (f32.const 1) (f32.const 1))
    (call $pose.stop-layer (i32.const 1) (str "") (f32.const 0.25))
    (call $pose.layer (i32.const 1) (str "") (i32.const 16))
    (if (i32.load8_u (i32.const 16)) (then unreachable))))
  (if (i64.eq (call $run.tick) (i64.const 15)) (then
    (call $is-at (str "hat") (f32.const 7) (f32.const 1) (f32.const 1))))
  (if (i64.eq (call $run.tick) (i64.const 16)) (then
    (call $is-at (str "hat") (f32.const 0) (f32.const 1) (f32.const 0)))))
