(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#later-ticks",
  "about": "A tick runs the game, the behaviours, collisions and invariants, in that order.",
  "kinds": ["bot"],
  "invariants": ["sound"],
  "entities": [
    { "name": "ann", "kind": "bot", "position": [0, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] },
    { "name": "wall", "kind": "static", "position": [2, 0, 0], "hitbox": [[0, 0, 0], [1, 1, 1]] }
  ],
  "scenario": { "invariants": ["sound"] },
  "expect": { "report": { "verdict": "fail" } }
};)
(func $game.update
  (call $scene.set-position (i32.const 1) (f32.const 2) (f32.const 0) (f32.const 0))
  (call $trace.emit (str "game") (str "")))
(func $behaviour.update (param $ids i32) (param $count i32)
  (call $trace.emit (str "behaviours") (str "")))
(func $game.holds (param i32) (result i32)
  (i64.eqz (call $run.tick)))
(;trace
{"entities":[{"aabb":{"max":[1,1,1],"min":[0,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"aabb":{"max":[3,1,1],"min":[2,0,0]},"id":2,"kind":"static","material":"","model":"","name":"wall","parent":"","position":[2,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"game"},{"event":"behaviours"},{"a":"ann","a_id":1,"b":"wall","b_id":2,"event":"collision"},{"detail":"predicate returned false","event":"invariant_violation","name":"sound"}],"tick":1}
;)
