(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "Memory that states grows is gone afterwards, and is zero when the game grows it again.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }]
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $behaviour.states (param i32 i32) (result i32)
  (drop (memory.grow (i32.const 1)))
  (i32.store8 (i32.const 0x20000) (i32.const 55)) ;; 7
  (i32.store (i32.const 16) (i32.const 0x20000))
  (i32.store (i32.const 20) (i32.const 1))
  (i32.const 16))
(func $game.update
  (call $expect (memory.grow (i32.const 1)) (i32.const 2))
  (call $expect (i32.load (i32.const 0x20000)) (i32.const 0))
  (call $trace.emit (str "checked") (str "")))
(;trace
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":7,"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":7,"tags":[],"visible":true}],"events":[{"event":"checked"}],"tick":1}
;)
