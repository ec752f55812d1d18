(;{
  "vitrine": "case/1",
  "rule": "docs/drawing.md#sprites-and-clips",
  "about": "A clip at half the tick rate steps every other tick, and gives way to its next, across a restore.",
  "entities": [{ "name": "a", "kind": "static", "material": "sheet", "anim": "open" }],
  "files": { "assets/materials/sheet.mat.json": { "vitrine": "material/1", "texture": "sheet" }, "assets/textures/sheet.tex.json": { "vitrine": "texture/1", "size": [4, 1], "grid": [4, 1], "layers": [{ "type": "solid", "color": "#ffffff" }], "clips": { "open": { "frames": [1, 2], "fps": 10, "loop": false, "next": "idle" }, "idle": { "frames": [3, 0], "fps": 20 } } } },
  "scenario": { "ticks": 6 },
  "restore_at": 1
};)
(;trace
{"entities":[{"anim":"open","frame":1,"id":1,"kind":"static","material":"sheet","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"anim":"open","frame":1,"id":1,"kind":"static","material":"sheet","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
{"entities":[{"anim":"open","frame":2,"id":1,"kind":"static","material":"sheet","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":2}
{"entities":[{"anim":"open","frame":2,"id":1,"kind":"static","material":"sheet","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":3}
{"entities":[{"anim":"idle","frame":3,"id":1,"kind":"static","material":"sheet","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":4}
{"entities":[{"anim":"idle","id":1,"kind":"static","material":"sheet","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":5}
{"entities":[{"anim":"idle","frame":3,"id":1,"kind":"static","material":"sheet","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":6}
;)
