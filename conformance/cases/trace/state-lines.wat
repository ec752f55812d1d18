(;{
  "vitrine": "case/1",
  "rule": "docs/spec/trace.md#state-lines",
  "about": "Line i is the state of the ith entity with a behaviour. An empty, null or missing line is none.",
  "kinds": ["bot"],
  "entities": [
    { "name": "rock", "kind": "static" },
    { "name": "a", "kind": "bot" },
    { "name": "b", "kind": "bot" },
    { "name": "c", "kind": "bot" },
    { "name": "d", "kind": "bot" },
    { "name": "e", "kind": "bot" }
  ]
};)
(func $behaviour.states (param i32 i32) (result i32)
  (ref-str " {\"b\": 1, \"a\": 2} \n\nnull\n7\n"))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"bot","material":"","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":{"a":2,"b":1},"tags":[],"visible":true},{"id":3,"kind":"bot","material":"","model":"","name":"b","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"bot","material":"","model":"","name":"c","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":5,"kind":"bot","material":"","model":"","name":"d","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":7,"tags":[],"visible":true},{"id":6,"kind":"bot","material":"","model":"","name":"e","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":6,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"bot","material":"","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":{"a":2,"b":1},"tags":[],"visible":true},{"id":3,"kind":"bot","material":"","model":"","name":"b","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"bot","material":"","model":"","name":"c","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":5,"kind":"bot","material":"","model":"","name":"d","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":7,"tags":[],"visible":true},{"id":6,"kind":"bot","material":"","model":"","name":"e","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[],"tick":1}
;)
