(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#fades-and-blends",
  "about": "The old clip plays on while it fades, and a second fade begins from the mix of the first two.",
  "entities": [{"name": "a", "kind": "static", "model": "arm", "anim": "Slide"}],
  "scenario": {"ticks": 11},
  "restore_at": 6,
  "expect": {"report": {"verdict": "pass"}},
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 8},
    "assets/models/arm.gltf": {
      "asset": {"version": "2.0"},
      "nodes": [{"name": "root", "children": [1, 2]}, {"name": "Hand.R", "translation": [2, 0, 0]}, {"name": "hat", "translation": [0, 1, 0]}],
      "animations": [{"name": "Slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 0, "output": 1}]}, {"name": "Rise", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 2, "output": 3}]}],
      "accessors": [{"bufferView": 0, "byteOffset": 0, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 8, "count": 2, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 32, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 40, "count": 2, "componentType": 5126, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 64}],
      "buffers": [{"byteLength": 64, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABBAAAAAAAAAAAAAAAAAABAQAAAAAAAAAAAAAAAAAAAAAAAAABBAAAAAA=="}]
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
  (if (i64.eq (call $run.tick) (i64.const 2)) (then
    (call $pose.play (i32.const 1) (str "Rise") (f32.const 1.5) (i32.const 1))
    (call $is-at (str "root") (f32.const 2) (f32.const 0) (f32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 5)) (then
    ;; A quarter of the way from (5, 0) to (0, 1).
    (call $is-at (str "root") (f32.const 3.75) (f32.const 0.25) (f32.const 0))
    (call $pose.play (i32.const 1) (str "") (f32.const 0.75) (i32.const 1))
    (call $is-at (str "root") (f32.const 3.75) (f32.const 0.25) (f32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 8)) (then
    ;; Half of the way from (0, 0) to (0, 2), and then half of the way to rest.
    (call $is-at (str "root") (f32.const 0) (f32.const 0.5) (f32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 11)) (then
    (call $is-at (str "root") (f32.const 0) (f32.const 0) (f32.const 0)))))
