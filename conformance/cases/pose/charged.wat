(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#cost",
  "about": "Placing an attached entity is paid from the tick's fuel: 1,000, 100, and 400 for each of two nodes, twice.",
  "entities": [{"name": "a", "kind": "static", "model": "arm", "anim": "Slide"}, {"name": "b", "kind": "static", "parent": "a", "parent_node": "Hand.R"}],
  "limits": {"fuel": 2600},
  "expect": {"failure": {"export": "end-of-tick", "kind": "limit", "limit": "fuel", "tick": 0}},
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
