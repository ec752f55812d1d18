(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#passes",
  "about": "A game that calls `stream` gets the same trace, and is told of each unloaded entity once.",
  "kinds": ["hero", "bot"],
  "files": {
    "assets/prefabs/hut.vprefab": {
      "vitrine": "prefab/1",
      "footprint": [2, 1],
      "entities": [
        {"name": "lid", "kind": "bot", "parent": "box", "position": [0, 1, 0]},
        {"name": "box", "kind": "static", "position": [1, 0, 0.5]}
      ]
    },
    "assets/worlds/isle.vworld": {
      "vitrine": "world/1",
      "chunk": 4,
      "extent": 2,
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "biomes": [{"name": "plain", "ground": "grass"}],
      "entities": [{"name": "hero", "kind": "hero", "position": [0, 1, 0]}],
      "places": [{"name": "home", "prefab": "hut", "cell": [-5, -8]}]
    }
  },
  "scenario": {"world": "isle", "at": [-8, -8], "ticks": 4},
  "restore_at": 2
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
;; Emits an event with an id of one or two digits.
(data (i32.const 64) "{\"id\":00}")
(func $tell (param $name i32) (param $length i32) (param $id i32)
  (i32.store8 (i32.const 70)
    (select (i32.add (i32.const 48) (i32.div_u (local.get $id) (i32.const 10))) (i32.const 32) (i32.gt_u (local.get $id) (i32.const 9))))
  (i32.store8 (i32.const 71) (i32.add (i32.const 48) (i32.rem_u (local.get $id) (i32.const 10))))
  (call $trace.emit (local.get $name) (local.get $length) (i32.const 64) (i32.const 9)))
(func $behaviour.update (param $ids i32) (param $count i32)
  (loop $next
    (call $tell (str "update") (i32.load (local.get $ids)))
    (local.set $ids (i32.add (local.get $ids) (i32.const 4)))
    (br_if $next (local.tee $count (i32.sub (local.get $count) (i32.const 1))))))
(global $unloaded (mut i32) (i32.const 0))
(func $stream
  (loop $next
    (call $worlds.stream (i32.const 16))
    (global.set $unloaded (i32.add (global.get $unloaded) (i32.load (i32.const 20))))
    (if (i32.load8_u (i32.const 24))
      (then
        (call $tell (str "born") (i32.load (i32.const 28)))
        (br $next)))))
(func $behaviour.construct (param i32 i32)
  (call $expect (i32.load (local.get 0)) (i32.const 1))
  (call $tell (str "born") (i32.load (local.get 0)))
  (call $stream))
(func $game.update
  (call $stream)
  (call $trace.emit (str "tick") (str ""))
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $worlds.focus (f32.const 4) (f32.const -8))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $worlds.focus (f32.const 4) (f32.const 4))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $worlds.focus (f32.const 0) (f32.const -4.5))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $expect (global.get $unloaded) (i32.const 2))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $expect (global.get $unloaded) (i32.const 7))))
  (if (i64.eq (call $run.tick) (i64.const 4))
    (then
      (call $expect (global.get $unloaded) (i32.const 9)))))
(;trace
{"entities":[{"id":1,"kind":"hero","material":"","model":"","name":"hero","parent":"","position":[-7.5,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"world:ground:-2:-2","name":"chunk_n2_n2_ground","parent":"","position":[-8,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":3,"kind":"bot","material":"","model":"","name":"place_home_lid","parent":"place_home_box","position":[-4,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"place_home_box","parent":"","position":[-4,0,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":5,"kind":"static","material":"","model":"world:ground:-1:-2","name":"chunk_n1_n2_ground","parent":"","position":[-4,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":6,"kind":"static","material":"","model":"world:ground:-2:-1","name":"chunk_n2_n1_ground","parent":"","position":[-8,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":7,"kind":"static","material":"","model":"world:ground:-1:-1","name":"chunk_n1_n1_ground","parent":"","position":[-4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true}],"events":[{"event":"born","id":1},{"event":"born","id":3},{"entities":3,"event":"chunk_load","first_id":2,"x":-2,"z":-2},{"entities":3,"event":"chunk_load","first_id":5,"x":-1,"z":-2},{"entities":1,"event":"chunk_load","first_id":6,"x":-2,"z":-1},{"entities":1,"event":"chunk_load","first_id":7,"x":-1,"z":-1},{"at":[-8,-8],"entities":7,"event":"world_load","world":"isle"}],"tick":0}
{"entities":[{"id":1,"kind":"hero","material":"","model":"","name":"hero","parent":"","position":[-7.5,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":2,"kind":"static","material":"","model":"world:ground:-2:-2","name":"chunk_n2_n2_ground","parent":"","position":[-8,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":3,"kind":"bot","material":"","model":"","name":"place_home_lid","parent":"place_home_box","position":[-4,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"place_home_box","parent":"","position":[-4,0,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":5,"kind":"static","material":"","model":"world:ground:-1:-2","name":"chunk_n1_n2_ground","parent":"","position":[-4,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":6,"kind":"static","material":"","model":"world:ground:-2:-1","name":"chunk_n2_n1_ground","parent":"","position":[-8,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":7,"kind":"static","material":"","model":"world:ground:-1:-1","name":"chunk_n1_n1_ground","parent":"","position":[-4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true}],"events":[{"event":"tick"},{"event":"update","id":1},{"event":"update","id":3}],"tick":1}
{"entities":[{"id":1,"kind":"hero","material":"","model":"","name":"hero","parent":"","position":[-7.5,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":3,"kind":"bot","material":"","model":"","name":"place_home_lid","parent":"place_home_box","position":[-4,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":4,"kind":"static","material":"","model":"","name":"place_home_box","parent":"","position":[-4,0,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":5,"kind":"static","material":"","model":"world:ground:-1:-2","name":"chunk_n1_n2_ground","parent":"","position":[-4,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":7,"kind":"static","material":"","model":"world:ground:-1:-1","name":"chunk_n1_n1_ground","parent":"","position":[-4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":8,"kind":"static","material":"","model":"world:ground:0:-2","name":"chunk_0_n2_ground","parent":"","position":[0,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":9,"kind":"static","material":"","model":"world:ground:1:-2","name":"chunk_1_n2_ground","parent":"","position":[4,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":10,"kind":"static","material":"","model":"world:ground:0:-1","name":"chunk_0_n1_ground","parent":"","position":[0,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":11,"kind":"static","material":"","model":"world:ground:1:-1","name":"chunk_1_n1_ground","parent":"","position":[4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true}],"events":[{"event":"chunk_unload","x":-2,"z":-2},{"event":"chunk_unload","x":-2,"z":-1},{"entities":1,"event":"chunk_load","first_id":8,"x":0,"z":-2},{"entities":1,"event":"chunk_load","first_id":9,"x":1,"z":-2},{"entities":1,"event":"chunk_load","first_id":10,"x":0,"z":-1},{"entities":1,"event":"chunk_load","first_id":11,"x":1,"z":-1},{"event":"tick"},{"event":"update","id":1},{"event":"update","id":3}],"tick":2}
{"entities":[{"id":1,"kind":"hero","material":"","model":"","name":"hero","parent":"","position":[-7.5,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":7,"kind":"static","material":"","model":"world:ground:-1:-1","name":"chunk_n1_n1_ground","parent":"","position":[-4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":10,"kind":"static","material":"","model":"world:ground:0:-1","name":"chunk_0_n1_ground","parent":"","position":[0,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":11,"kind":"static","material":"","model":"world:ground:1:-1","name":"chunk_1_n1_ground","parent":"","position":[4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":12,"kind":"static","material":"","model":"world:ground:0:0","name":"chunk_0_0_ground","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":13,"kind":"static","material":"","model":"world:ground:1:0","name":"chunk_1_0_ground","parent":"","position":[4,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":14,"kind":"static","material":"","model":"world:ground:0:1","name":"chunk_0_1_ground","parent":"","position":[0,0,4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":15,"kind":"static","material":"","model":"world:ground:1:1","name":"chunk_1_1_ground","parent":"","position":[4,0,4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true}],"events":[{"event":"chunk_unload","x":-1,"z":-2},{"event":"chunk_unload","x":0,"z":-2},{"event":"chunk_unload","x":1,"z":-2},{"entities":1,"event":"chunk_load","first_id":12,"x":0,"z":0},{"entities":1,"event":"chunk_load","first_id":13,"x":1,"z":0},{"entities":1,"event":"chunk_load","first_id":14,"x":0,"z":1},{"entities":1,"event":"chunk_load","first_id":15,"x":1,"z":1},{"event":"tick"},{"event":"update","id":1}],"tick":3}
{"entities":[{"id":1,"kind":"hero","material":"","model":"","name":"hero","parent":"","position":[-7.5,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":7,"kind":"static","material":"","model":"world:ground:-1:-1","name":"chunk_n1_n1_ground","parent":"","position":[-4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":10,"kind":"static","material":"","model":"world:ground:0:-1","name":"chunk_0_n1_ground","parent":"","position":[0,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":11,"kind":"static","material":"","model":"world:ground:1:-1","name":"chunk_1_n1_ground","parent":"","position":[4,0,-4],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":12,"kind":"static","material":"","model":"world:ground:0:0","name":"chunk_0_0_ground","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":13,"kind":"static","material":"","model":"world:ground:1:0","name":"chunk_1_0_ground","parent":"","position":[4,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":16,"kind":"static","material":"","model":"world:ground:-1:-2","name":"chunk_n1_n2_ground","parent":"","position":[-4,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":17,"kind":"bot","material":"","model":"","name":"place_home_lid","parent":"place_home_box","position":[-4,1,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":18,"kind":"static","material":"","model":"","name":"place_home_box","parent":"","position":[-4,0,-7.5],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true},{"id":19,"kind":"static","material":"","model":"world:ground:0:-2","name":"chunk_0_n2_ground","parent":"","position":[0,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true},{"id":20,"kind":"static","material":"","model":"world:ground:1:-2","name":"chunk_1_n2_ground","parent":"","position":[4,0,-8],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":["ground"],"visible":true}],"events":[{"event":"chunk_unload","x":0,"z":1},{"event":"chunk_unload","x":1,"z":1},{"event":"born","id":17},{"entities":3,"event":"chunk_load","first_id":16,"x":-1,"z":-2},{"entities":1,"event":"chunk_load","first_id":19,"x":0,"z":-2},{"entities":1,"event":"chunk_load","first_id":20,"x":1,"z":-2},{"event":"tick"},{"event":"update","id":1},{"event":"update","id":17}],"tick":4}
;)
