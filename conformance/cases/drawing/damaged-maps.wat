(;{
  "vitrine": "case/1",
  "rule": "docs/models.md#gltf-and-glb",
  "about": "A model whose normal map is damaged, and whose occlusion map is missing, does not stop its game.",
  "files": { "assets/models/m.gltf": { "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }], "accessors": [{ "componentType": 5126, "count": 3, "type": "VEC3" }], "materials": [{ "normalTexture": { "index": 0 }, "occlusionTexture": { "index": 9 } }], "textures": [{ "source": 0 }], "images": [{ "uri": "data:image/png;base64,AAAA" }] } }
};)
(func $game.update)
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
;)
