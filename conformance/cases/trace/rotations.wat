(;{
  "vitrine": "case/1",
  "rule": "docs/spec/arithmetic.md#rotation-test-vectors",
  "about": "A scene's degrees go to a quaternion and back.",
  "entities": [
    { "name": "none", "kind": "static", "rotation_deg": [0, 0, 0] },
    { "name": "half", "kind": "static", "rotation_deg": [0, 180, 0] },
    { "name": "mixed", "kind": "static", "rotation_deg": [10, 20, 30] }
  ]
};)
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"none","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"half","parent":"","position":[0,0,0],"rotation_deg":[-0,-180,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"mixed","parent":"","position":[0,0,0],"rotation_deg":[9.999999,20,29.999998],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":3,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"none","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"","name":"half","parent":"","position":[0,0,0],"rotation_deg":[-0,-180,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"static","material":"","model":"","name":"mixed","parent":"","position":[0,0,0],"rotation_deg":[9.999999,20,29.999998],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
