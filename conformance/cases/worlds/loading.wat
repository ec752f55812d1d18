(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#loading-a-world",
  "about": "A refused load changes nothing. What constructors spawn is quiet, the host ends an open pass, and a scene ends the world.",
  "kinds": ["hero", "bot"],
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
    },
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
    },
    "assets/worlds/ruin.vworld": {
      "vitrine": "world/1",
      "chunk": 4,
      "extent": 2,
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "biomes": [{"name": "plain", "ground": "grass"}],
      "entities": [{"name": "hero", "kind": "hero", "position": [0, 1, 0]}],
      "places": [{"name": "home", "prefab": "gone", "cell": [0, 0]}]
    }
  },
  "scenario": {
    "ticks": 4,
    "expect": [
      {"tick": 1, "trace": "world_load", "count_min": 1, "count_max": 1},
      {"tick": 1, "trace": "chunk_load", "count_min": 4, "count_max": 4},
      {"tick": 1, "trace": "spawn", "count_min": 0, "count_max": 0},
      {"tick": 1, "trace": "despawn", "count_min": 0, "count_max": 0},
      {"tick": 1, "trace": "scene_load", "count_min": 1, "count_max": 1},
      {"tick": 1, "entity": "seed", "path": "kind", "op": "==", "value": "static"},
      {"tick": 2, "trace": "spawn", "count_min": 1, "count_max": 1},
      {"tick": 4, "trace": "scene_load", "count_min": 2, "count_max": 2},
      {"tick": 4, "trace": "chunk_load", "count_min": 4, "count_max": 4},
      {"tick": 4, "trace": "chunk_unload", "count_min": 0, "count_max": 0}
    ]
  },
  "restore_at": 1,
  "expect": {"report": {"verdict": "pass"}}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
;; The string or list whose address and length lie at $pair must have these bytes.
(func $expect-text (param $pair i32) (param $text i32) (param $length i32)
  (call $expect (i32.load offset=4 (local.get $pair)) (local.get $length))
  (loop $next
    (if (local.get $length)
      (then
        (local.set $length (i32.sub (local.get $length) (i32.const 1)))
        (call $expect
          (i32.load8_u (i32.add (i32.load (local.get $pair)) (local.get $length)))
          (i32.load8_u (i32.add (local.get $text) (local.get $length))))
        (br $next)))))
;; The template lies at 256, and the result at 16.
(func $spawn (param i32 i32 i32 i32)
  (i32.store (i32.const 256) (local.get 0))
  (i32.store (i32.const 260) (local.get 1))
  (i32.store (i32.const 264) (local.get 2))
  (i32.store (i32.const 268) (local.get 3))
  (i32.store8 (i32.const 344) (i32.const 1))
  (call $scene.spawn (i32.const 256) (i32.const 16)))
(func $behaviour.construct (param i32 i32)
  (if (local.get 1) (then (call $spawn (str "static") (str "seed")))))
(func $game.update
  (if (i64.eq (call $run.tick) (i64.const 1))
    (then
      (call $worlds.load (str "aisle") (i32.const 0) (i32.const 0) (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
      (call $worlds.load (str "isle") (i32.const 8) (i32.const 0) (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
      (call $worlds.load (str "ruin") (i32.const 0) (i32.const 0) (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
      (call $worlds.current (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
      (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)) (call $expect-text (i32.const 20) (str "yard"))
      (call $worlds.load (str "isle") (i32.const -8) (i32.const -8) (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
      (call $expect (i32.load (i32.const 24)) (i32.const 1))
      (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
      (call $scene.finish-load)
      (call $spawn (str "static") (str "quiet"))
      (call $scene.despawn (i32.const 2) (i32.const 16))))
  (if (i64.eq (call $run.tick) (i64.const 2))
    (then
      (call $scene.current (i32.const 16))
      (call $expect-text (i32.const 16) (str "isle"))
      (call $map.load (i32.const 1) (str "yard") (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
      (call $spawn (str "static") (str "loud"))))
  (if (i64.eq (call $run.tick) (i64.const 3))
    (then
      (call $scene.load (str "main") (i32.const 16))
      (call $worlds.current (i32.const 16))
      (call $expect (i32.load8_u (i32.const 16)) (i32.const 0)))))
