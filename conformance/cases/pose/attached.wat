(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#nodes",
  "about": "An entity on a node is where the node was at the last tick's end, and leaves it with its parent.",
  "entities": [{"name": "a", "kind": "static", "model": "arm", "anim": "Slide", "scale": [2, 2, 2]}, {"name": "b", "kind": "static", "parent": "a", "parent_node": "Hand.R", "position": [0, 0, 1]}],
  "scenario": {"ticks": 6},
  "restore_at": 4,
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
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1)) (then
    (call $scene.world-position (i32.const 2) (i32.const 16))
    (call $is (i32.const 16) (f32.const 4) (f32.const 0) (f32.const 2))))
  (if (i64.eq (call $run.tick) (i64.const 3)) (then
    (call $scene.world-position (i32.const 2) (i32.const 16))
    (call $is (i32.const 16) (f32.const 8) (f32.const 0) (f32.const 2))
    (call $pose.set-parent-node (i32.const 2) (str "hat"))))
  (if (i64.eq (call $run.tick) (i64.const 5)) (then
    (call $scene.world-position (i32.const 2) (i32.const 16))
    (call $is (i32.const 16) (f32.const 8) (f32.const 2) (f32.const 2))
    (call $scene.set-parent (i32.const 2) (i32.const 0) (i32.const 0) (i32.const 16))))
  (if (i64.eq (call $run.tick) (i64.const 6)) (then
    (call $scene.world-position (i32.const 2) (i32.const 16))
    (call $is (i32.const 16) (f32.const 0) (f32.const 0) (f32.const 1))
    (call $pose.parent-node (i32.const 2) (i32.const 16))
    (if (i32.load (i32.const 20)) (then unreachable)))))
