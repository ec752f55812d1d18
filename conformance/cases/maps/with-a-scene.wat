(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#painting-and-loading",
  "about": "Constructors see the last scene's map. A scene whose map is missing is an error that changes nothing.",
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
    "assets/scenes/bare.vscene": {"vitrine": "scene/1", "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]}, "entities": []},
    "assets/scenes/lost.vscene": {
      "vitrine": "scene/1",
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "entities": [],
      "map": "moon"
    }
  }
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
(func $behaviour.construct (param i32 i32)
  (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0)))
(func $game.init (result i32)
  (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)) (call $expect-text (i32.const 20) (str "yard"))
  (i32.const 0))
(func $game.update
  (call $scene.load (str "lost") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $scene.load (str "bare") (i32.const 16))
  (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)) (call $expect-text (i32.const 20) (str "yard"))
  (call $scene.finish-load)
  (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","map":"yard","scene":"main"}],"tick":0}
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"bare"}],"tick":1}
;)
