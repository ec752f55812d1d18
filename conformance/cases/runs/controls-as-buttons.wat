(;{
  "vitrine": "case/1",
  "rule": "docs/controls.md#the-eight-buttons",
  "about": "The eight buttons follow the controls that are mapped to them, and half an axis holds one.",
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
  "restore_at": 2,
  "scenario": {
    "ticks": 3,
    "inputs": [
      { "tick": 1, "press": ["fire", "jump"], "axes": { "aim": 1, "move": 0.49 } },
      { "tick": 2, "axes": { "move": 0.5 } },
      { "tick": 3, "axes": { "move": -1 } }
    ]
  }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  ;; The actions, and then left, right and a.
  (call $input.action-names (i32.const 32))
  (call $expect (i32.load (i32.const 36)) (i32.const 5))
  (call $input.axis-names (i32.const 32))
  (call $expect (i32.load (i32.const 36)) (i32.const 2))
  ;; The bytes of pressed, held and released.
  (call $input.pad (i32.const 0) (i32.const 16))
  (call $input.action (str "right") (i32.const 0) (i32.const 20))
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $expect (i32.load (i32.const 16)) (i32.const 0x001010))
      (call $expect (i32.load (i32.const 20)) (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $expect (i32.load (i32.const 16)) (i32.const 0x001808))
      (call $expect (i32.load (i32.const 20)) (i32.const 0x000101))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $expect (i32.load (i32.const 16)) (i32.const 0x081404))
      (call $expect (i32.load (i32.const 20)) (i32.const 0x010000))))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"checked"}],"tick":1}
{"entities":[],"events":[{"event":"checked"}],"tick":2}
{"entities":[],"events":[{"event":"checked"}],"tick":3}
;)
