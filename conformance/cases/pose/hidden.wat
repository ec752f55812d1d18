(;{
  "vitrine": "case/1",
  "rule": "docs/animation.md#nodes",
  "about": "Of two squares on a root that has slid by 1, the hidden one is not drawn, and the other is drawn where it has gone.",
  "render": {"picture": [".....", "...#."], "colors": {"#": "#ffffff", ".": "#000000"}},
  "expect": {},
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 8, "resolution": [5, 2]},
    "assets/models/arm.gltf": {
      "asset": {"version": "2.0"},
      "nodes": [{"name": "root", "children": [1, 2]}, {"name": "Hand.R", "translation": [2, 0, 0], "mesh": 0}, {"name": "hat", "translation": [0, 1, 0], "mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
      "materials": [{"name": "plain", "extensions": {"KHR_materials_unlit": {}}}],
      "animations": [{"name": "Slide", "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 1, "output": 2}]}],
      "accessors": [{"bufferView": 0, "byteOffset": 0, "count": 4, "componentType": 5126, "type": "VEC3"}, {"bufferView": 0, "byteOffset": 48, "count": 2, "componentType": 5126, "type": "SCALAR"}, {"bufferView": 0, "byteOffset": 56, "count": 2, "componentType": 5126, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 80}],
      "buffers": [{"byteLength": 80, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAACAPwAAgD8AAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAABBAAAAAAAAAAA="}]
    },
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": {"type": "orthographic", "size": 2, "position": [2.5, 1.0, 10]},
      "background": "#000000",
      "entities": [{"name": "a", "kind": "static", "model": "arm", "anim": "Slide", "hidden_nodes": ["Hand.R"]}]
    }
  }
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1)) (then
    (if (call $pose.node-visible (i32.const 1) (str "Hand.R")) (then unreachable))
    (call $pose.set-node-visible (i32.const 1) (str "Hand.R") (i32.const 1))
    (call $pose.set-node-visible (i32.const 1) (str "hat") (i32.const 0)))))
