(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#open-games",
  "about": "An unlisted kind takes the index of `*`, with no error, and a static entity has a state.",
  "kinds": ["hero", "*", "bot"],
  "entities": [{"name": "rock", "kind": "static"}, {"name": "imp", "kind": "elf"}]
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
;; The template lies at 256, and the result at 16.
(func $spawn (param i32 i32 i32 i32)
  (i32.store (i32.const 256) (local.get 0))
  (i32.store (i32.const 260) (local.get 1))
  (i32.store (i32.const 264) (local.get 2))
  (i32.store (i32.const 268) (local.get 3))
  (i32.store8 (i32.const 344) (i32.const 1))
  (call $scene.spawn (i32.const 256) (i32.const 16)))
(func $behaviour.construct (param i32 i32)
  (call $expect (local.get 1) (i32.const 1))
  (call $expect (i32.load (local.get 0)) (i32.const 2))
  (call $expect (i32.load offset=4 (local.get 0)) (i32.const 1)))
(func $game.update
  (call $spawn (str "Big Orc") (str ""))
  (call $expect (i32.load8_u (i32.const 20)) (i32.const 1))
  (call $expect (i32.load (i32.const 24)) (i32.const 1))
  (call $spawn (str "bot") (str ""))
  (call $expect (i32.load (i32.const 24)) (i32.const 2))
  (call $spawn (str "light") (str ""))
  (call $expect (i32.load8_u (i32.const 20)) (i32.const 0)))
(func $behaviour.states (param i32 i32) (result i32)
  (ref-str "1\n2\n"))
(;trace
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":1,"tags":[],"visible":true},{"id":2,"kind":"elf","material":"","model":"","name":"imp","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":2,"tags":[],"visible":true}],"events":[{"entities":2,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"static","material":"","model":"","name":"rock","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":1,"tags":[],"visible":true},{"id":2,"kind":"elf","material":"","model":"","name":"imp","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"state":2,"tags":[],"visible":true},{"id":3,"kind":"Big Orc","material":"","model":"","name":"Big Orc_3","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"bot","material":"","model":"","name":"bot_4","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":5,"kind":"light","material":"","model":"","name":"light_5","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"spawn","id":3,"kind":"Big Orc","name":"Big Orc_3"},{"event":"spawn","id":4,"kind":"bot","name":"bot_4"},{"event":"spawn","id":5,"kind":"light","name":"light_5"}],"tick":1}
;)
