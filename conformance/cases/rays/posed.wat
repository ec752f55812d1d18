(;{
  "vitrine": "case/1",
  "rule": "docs/rays.md#what-counts",
  "about": "A quarter of a second into the clip, a rigid part and a skinned one are hit 1 further back, where no box at rest is. A hidden node is not hit.",
  "entities": [{"name": "a", "kind": "static", "model": "gate", "anim": "Slide"}],
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 8},
    "assets/models/gate.gltf": {"asset": {"version": "2.0"}, "nodes": [{"name": "root", "children": [1, 2]}, {"name": "door", "mesh": 0, "translation": [-2, 0, 0]}, {"name": "bone", "translation": [2, 0, 0]}, {"name": "skin", "mesh": 1, "skin": 0}], "skins": [{"joints": [2]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}, {"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4}}]}], "animations": [{"name": "Slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 1, "output": 2}]}], "accessors": [{"bufferView": 0, "byteOffset": 0, "count": 3, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 36, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 44, "count": 2, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 68, "count": 3, "componentType": 5121, "type": "VEC4"}, {"bufferView": 0, "byteOffset": 80, "count": 3, "componentType": 5126, "type": "VEC4"}], "bufferViews": [{"buffer": 0, "byteLength": 128}], "buffers": [{"byteLength": 128, "uri": "data:application/octet-stream;base64,AACAvwAAgL8AAAAAAACAPwAAgL8AAAAAAAAAAAAAgD8AAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAgMAAAAAAAAAAAAAAAAAAAIA/AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAA="}]}
  },
  "scenario": {"ticks": 2},
  "expect": {"report": {"verdict": "pass"}}
};)
;; At 16: whether it hit; 20: the point; 32: the distance; 36: the normal; 48: the entity; 52: the name.
(func $near (param $at i32) (param $wanted f32)
  (if (i32.eqz (f32.lt (f32.abs (f32.sub (f32.load (local.get $at)) (local.get $wanted))) (f32.const 0.0001)))
    (then unreachable)))
(func $is (param $at i32) (param $wanted i32)
  (if (i32.ne (i32.load (local.get $at)) (local.get $wanted)) (then unreachable)))
(func $game.update
  (if (i64.ne (call $run.tick) (i64.const 2)) (then return))
  (call $rays.cast (f32.const -2) (f32.const 0) (f32.const 5) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $near (i32.const 32) (f32.const 6))
  (call $near (i32.const 44) (f32.const 1))
  (call $rays.cast (f32.const 2) (f32.const 0) (f32.const -5) (f32.const 0) (f32.const 0) (f32.const 1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $near (i32.const 32) (f32.const 4))
  (call $rays.cast (f32.const 2) (f32.const -2) (f32.const -0.5) (f32.const 0) (f32.const 4) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $near (i32.const 28) (f32.const -1))
  (call $rays.cast (f32.const 2) (f32.const -0.5) (f32.const -0.5) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $near (i32.const 32) (f32.const 0.5))
  (call $pose.set-node-visible (i32.const 1) (str "door") (i32.const 0))
  (call $rays.cast (f32.const -2) (f32.const 0) (f32.const 5) (f32.const 0) (f32.const 0) (f32.const -1) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $is (i32.const 16) (i32.const 0)))
