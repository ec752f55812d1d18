(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#what-is-imported",
  "about": "A joint draws a square's right side out by 2 while a morph target raises its top by 1, into a view that it lay outside.",
  "render": {"picture": ["..", "#.", "#."], "colors": {"#": "#ffffff", ".": "#000000"}},
  "expect": {},
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 8, "resolution": [2, 3]},
    "assets/models/arm.gltf": {
      "asset": {"version": "2.0"},
      "nodes": [{"mesh": 0, "skin": 0}, {}, {}],
      "skins": [{"joints": [1, 2]}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "mode": 5, "material": 0, "targets": [{"POSITION": 3}]}]}],
      "materials": [{"name": "plain", "extensions": {"KHR_materials_unlit": {}}}],
      "animations": [{"name": "Grow", "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}, {"sampler": 1, "target": {"node": 0, "path": "weights"}}], "samplers": [{"input": 4, "output": 5}, {"input": 6, "output": 7}]}],
      "accessors": [{"bufferView": 0, "byteOffset": 0, "count": 4, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 48, "count": 4, "componentType": 5121, "type": "VEC4"}, {"bufferView": 0, "byteOffset": 64, "count": 4, "componentType": 5121, "type": "VEC4"}, {"bufferView": 0, "byteOffset": 80, "count": 4, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 128, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 136, "count": 2, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 160, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 168, "count": 2, "componentType": 5126, "type": "SCALAR"}],
      "bufferViews": [{"buffer": 0, "byteLength": 176}],
      "buffers": [{"byteLength": 176, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAAAAAAAAEAAAAAAAAAAQAAAP8AAAD/AAAA/wAAAP8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAACAPwAAAAAAAAAAAACAPgAAAAAAAAAAAAAAAAAAgEAAAAAAAAAAAAAAAAAAAIA+AAAAAAAAAEA="}]
    },
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": {"type": "orthographic", "size": 3, "position": [1.0, 1.5, 10]},
      "background": "#000000",
      "entities": [{"name": "a", "kind": "static", "model": "arm", "anim": "Grow", "position": [-2, 0, 0]}]
    }
  }
};)
