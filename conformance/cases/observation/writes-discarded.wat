(;{
  "vitrine": "case/1",
  "rule": "docs/sandbox.md#observation",
  "about": "What states writes to memory and globals is gone by the next tick and the next observation.",
  "kinds": ["bot"],
  "entities": [{ "name": "ann", "kind": "bot" }],
  "scenario": { "ticks": 2 }
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(global $seen (mut i32) (i32.const 0))
(data (i32.const 32) "0")
(func $count
  (i32.store8 (i32.const 32) (i32.add (i32.load8_u (i32.const 32)) (i32.const 1))))
(func $game.update
  (call $expect (global.get $seen) (i32.const 0))
  (call $count))
(func $behaviour.states (param i32 i32) (result i32)
  (global.set $seen (i32.const 1))
  (call $count)
  (i32.store (i32.const 16) (i32.const 32))
  (i32.store (i32.const 20) (i32.const 1))
  (i32.const 16))
(;trace
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":1,"tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":2,"tags":[],"visible":true}],"events":[],"tick":1}
{"entities":[{"id":1,"kind":"bot","material":"","model":"","name":"ann","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":3,"tags":[],"visible":true}],"events":[],"tick":2}
;)
