(;{
  "vitrine": "case/1",
  "rule": "docs/spec/sandbox.md#text-from-a-game",
  "about": "Escape codes in a log line and a title do not reach the terminal."
};)
(func $game.update
  (call $log.write (i32.const 3) (str "\1b[2J\07\c2\9b\7f"))
  (call $run.set-title (str "\1b[2J\07\c2\9b\7f")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[],"tick":1}
;)
