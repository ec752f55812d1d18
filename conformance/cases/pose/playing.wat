(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#playing",
  "about": "A clip of 8 ticks moves the root by 1 a tick. It loops, takes a speed and a time, and played once it holds.",
  "entities": [{"name": "a", "kind": "static", "model": "arm", "anim": "Slide", "position": [0, 0, 1]}],
  "scenario": {"ticks": 16},
  "restore_at": 12,
  "expect": {"report": {"verdict": "pass"}},
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 8},
    "assets/models/arm.gltf": {
      "asset": {"version": "2.0"},
      "nodes": [{"name": "root", "children": [1, 2]}, {"name": "Hand.R", "translation": [2, 0, 0]}, {"name": "hat", "translation": [0, 1, 0]}],
      "animations": [{"name": "Slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 0, "output": 1}]}],
      "accessors": [{"bufferView": 0, "byteOffset": 0, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 8, "count": 2, "componentType": 5126, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 32}],
      "buffers": [{"byteLength": 32, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABBAAAAAAAAAAA="}]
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
  (if (i64.eq (call $run.tick) (i64.const 3)) (then
    (call $is-at (str "Hand.R") (f32.const 5) (f32.const 0) (f32.const 1))
    (if (i32.eqz (f32.eq (call $pose.time (i32.const 1)) (f32.const 0.375))) (then unreachable))))
  (if (i64.eq (call $run.tick) (i64.const 9)) (then
    (call $is-at (str "root") (f32.const 1) (f32.const 0) (f32.const 1))
    (if (call $scene.anim-done (i32.const 1)) (then unreachable))
    (call $scene.set-anim-speed (i32.const 1) (f32.const 2))
    (call $is-at (str "root") (f32.const 2) (f32.const 0) (f32.const 1))))
  (if (i64.eq (call $run.tick) (i64.const 10)) (then
    (call $is-at (str "root") (f32.const 4) (f32.const 0) (f32.const 1))
    (call $pose.set-time (i32.const 1) (f32.const 0.125))
    (call $is-at (str "root") (f32.const 1) (f32.const 0) (f32.const 1))))
  (if (i64.eq (call $run.tick) (i64.const 11)) (then
    (call $is-at (str "root") (f32.const 3) (f32.const 0) (f32.const 1))
    (call $pose.play (i32.const 1) (str "Slide") (f32.const 0) (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 14)) (then
    (call $is-at (str "root") (f32.const 6) (f32.const 0) (f32.const 1))
    (if (call $scene.anim-done (i32.const 1)) (then unreachable))))
  (if (i64.eq (call $run.tick) (i64.const 16)) (then
    (call $is-at (str "root") (f32.const 8) (f32.const 0) (f32.const 1))
    (if (i32.eqz (f32.eq (call $pose.time (i32.const 1)) (f32.const 1))) (then unreachable))
    (if (i32.eqz (call $scene.anim-done (i32.const 1))) (then unreachable))
    (call $scene.play (i32.const 1) (str ""))
    (call $is-at (str "root") (f32.const 0) (f32.const 0) (f32.const 1)))))
