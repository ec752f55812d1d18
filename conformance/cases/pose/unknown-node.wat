(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#errors",
  "about": "So is hiding a node that it lacks.",
  "entities": [{"name": "a", "kind": "static", "model": "arm"}],
  "expect": {"failure": {"export": "game.update", "kind": "misuse", "tick": 1}},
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
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1)) (then
    (call $pose.set-node-visible (i32.const 1) (str "staff") (i32.const 0)))))
