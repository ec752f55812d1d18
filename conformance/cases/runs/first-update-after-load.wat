(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#scene-loads",
  "about": "A load restarts the ids, the host finishes it when the export returns, and no behaviour runs until the next tick.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "files": {
    "assets/scenes/cave.scene.json": {
      "vitrine": "scene/1",
      "camera": { "position": [0, 0, 10], "look_at": [0, 0, 0] },
      "entities": [{ "name": "bat", "kind": "bot" }]
    }
  },
  "scenario": { "ticks": 2 }
};)
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $scene.load (str "cave") (i32.const 16))
      (call $trace.emit (str "loaded") (str "")))))
(func $behaviour.update (param $ids i32) (param $count i32)
  (call $trace.emit (str "behaviours") (str "")))
(;trace
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"bat","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"loaded"},{"entities":1,"event":"scene_load","scene":"cave"}],"tick":1}
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"bat","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"behaviours"}],"tick":2}
;)
