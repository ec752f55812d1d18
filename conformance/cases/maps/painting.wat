(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#painting-and-loading",
  "about": "Only a change emits `map_set`. Painted cells survive a restore, and a load starts again from the file.",
  "files": {
    "assets/maps/yard.vmap": {
      "vitrine": "map/1",
      "size": [3, 2],
      "tile": 2,
      "origin": [-10, 9, 1],
      "terrains": [
        {"key": "g", "name": "lawn", "texture": "green"},
        {"key": "w", "name": "pool", "texture": "blue", "tags": ["wet", "solid"]}
      ],
      "layers": [{"name": "floor", "rows": ["ggw", "g w"]}, {"name": "top", "rows": ["w  ", "   "]}],
      "objects": [
        {
          "name": "gate",
          "at": [1, 0],
          "size": [2, 1],
          "tags": ["door"],
          "props": {"to": "to\"wn", "n": 3.0, "a": 0.5, "on": true}
        }
      ]
    },
    "assets/textures/green.vtex": {"vitrine": "texture/1", "size": [2, 2], "layers": [{"type": "solid", "color": "#00ff00"}]},
    "assets/textures/blue.vtex": {"vitrine": "texture/1", "size": [2, 2], "layers": [{"type": "solid", "color": "#0000ff"}]},
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "entities": [],
      "map": "yard"
    }
  },
  "scenario": {"ticks": 3},
  "restore_at": 1
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $map.set (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 0))
      (call $map.set (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 1) (i32.const 1))
      (call $map.set (i32.const 1) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $map.get (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)) (call $expect (i32.load (i32.const 20)) (i32.const 1))
      (call $map.get (i32.const 1) (i32.const 0) (i32.const 0) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
      (call $map.set (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 1) (i32.const 1))
      (call $map.load (i32.const 1) (str "yard") (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
      (call $map.get (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
      (call $map.get (i32.const 1) (i32.const 0) (i32.const 0) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)) (call $expect (i32.load (i32.const 20)) (i32.const 1))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $map.load (i32.const 1) (str "yarn") (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
      (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
      (call $map.load (i32.const 1) (str "yard") (i32.const 16))
      (call $map.load (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
      (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0)))))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","map":"yard","scene":"main"}],"tick":0}
{"entities":[],"events":[{"event":"map_set","layer":"floor","terrain":"pool","x":1,"y":1},{"event":"map_set","layer":"top","terrain":"","x":0,"y":0}],"tick":1}
{"entities":[],"events":[{"event":"map_load","map":"yard"}],"tick":2}
{"entities":[],"events":[{"event":"map_load","map":"yard"},{"event":"map_load","map":""}],"tick":3}
;)
