(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#saves",
  "about": "A save is stored in canonical form, a scenario's saves emit nothing, and only a save that exists is removed.",
  "scenario": { "saves": { "old": { "level": 2 } } }
};)
(func $game.update
  (call $saves.read (str "old") (i32.const 16))
  (call $trace.emit (str "read") (i32.load (i32.const 20)) (i32.load (i32.const 24)))
  (call $saves.write (str "best") (str "{ \"score\": 7.0 }"))
  (call $saves.read (str "best") (i32.const 16))
  (call $trace.emit (str "read") (i32.load (i32.const 20)) (i32.load (i32.const 24)))
  (call $saves.remove (str "old"))
  (call $saves.remove (str "old")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"read","level":2},{"bytes":11,"event":"save_write","name":"best"},{"event":"read","score":7},{"event":"save_remove","name":"old"}],"tick":1}
;)
