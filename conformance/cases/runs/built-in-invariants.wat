(;{
  "vitrine": "case/1",
  "rule": "docs/spec/runs.md#built-in-invariants",
  "about": "Violations come in list order, each with its detail. The boundary of the bounds is inside.",
  "entities": [
    {
      "name": "ann",
      "kind": "static",
      "position": [100, 0, 0],
      "hitbox": [[0, 0, 0], [1, 1, 1]],
      "tags": ["hero"]
    },
    {
      "name": "north",
      "kind": "static",
      "position": [100, 0, 0],
      "hitbox": [[0, 0, 0], [1, 1, 1]],
      "tags": ["wall"]
    }
  ],
  "scenario": { "invariants": ["no_overlap:hero,wall", "within_bounds", "entity_count_max:1"] },
  "expect": { "report": { "verdict": "fail" } }
};)
(;trace
{"entities":[{"aabb":{"max":[101,1,1],"min":[100,0,0]},"id":1,"kind":"static","material":"","model":"","name":"ann","parent":"","position":[100,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["hero"],"visible":true},{"aabb":{"max":[101,1,1],"min":[100,0,0]},"id":2,"kind":"static","material":"","model":"","name":"north","parent":"","position":[100,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["wall"],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"},{"detail":"ann (hero) overlaps north (wall)","event":"invariant_violation","name":"no_overlap:hero,wall"},{"detail":"2 entities, max 1","event":"invariant_violation","name":"entity_count_max:1"}],"tick":0}
{"entities":[{"aabb":{"max":[101,1,1],"min":[100,0,0]},"id":1,"kind":"static","material":"","model":"","name":"ann","parent":"","position":[100,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["hero"],"visible":true},{"aabb":{"max":[101,1,1],"min":[100,0,0]},"id":2,"kind":"static","material":"","model":"","name":"north","parent":"","position":[100,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["wall"],"visible":true}],"events":[],"tick":1}
;)
