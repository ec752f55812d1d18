(;{
  "vitrine": "case/1",
  "rule": "docs/controls.md#what-a-run-sees",
  "about": "Each player has actions and axes, which last until they change, and through a snapshot.",
  "files": {
    "vitrine.json": {
      "vitrine": "project/1",
      "name": "case",
      "controls": {
        "actions": { "fire": {}, "jump": { "console": "a" } },
        "axes": { "aim": {}, "move": { "console": ["left", "right"] } }
      }
    }
  },
  "restore_at": 1,
  "scenario": {
    "ticks": 3,
    "inputs": [
      { "tick": 1, "press": ["jump"], "axes": { "move": -0.8 } },
      { "tick": 3, "release": ["jump"] },
      { "tick": 3, "player": 1, "axes": { "move": 1 } }
    ]
  }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
;; The bytes of pressed, held and released.
(func $jump (param $player i32) (result i32)
  (call $input.action (str "jump") (local.get $player) (i32.const 16))
  (i32.load (i32.const 16)))
(func $game.update
  (call $expect (call $input.axis (str "move") (i32.const 0)) (i32.const -80))
  (call $expect (call $input.axis (str "aim") (i32.const 0)) (i32.const 0))
  (call $expect (call $input.axis (str "move") (i32.const 4)) (i32.const 0))
  (call $expect (call $jump (i32.const 1)) (i32.const 0))
  (call $expect (call $jump (i32.const -1)) (i32.const 0))
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $expect (call $jump (i32.const 0)) (i32.const 0x000101))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $expect (call $jump (i32.const 0)) (i32.const 0x000100))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $expect (call $jump (i32.const 0)) (i32.const 0x010000))
      (call $expect (call $input.axis (str "move") (i32.const 1)) (i32.const 100))))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
{"entities":[],"events":[{"event":"checked"}],"tick":3}
;)
