(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#questions",
  "about": "What a game can ask of a map. A cell owns its left and top sides.",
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
  "expect": {"report": {"verdict": "pass"}}
};)
(func $expect (param i32 i32)
  (if (i32.ne (local.get 0) (local.get 1)) (then unreachable)))
(func $expect-float (param f32 f32)
  (if (f32.ne (local.get 0) (local.get 1)) (then unreachable)))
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
(func $game.init (result i32)
  (call $map.name (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)) (call $expect-text (i32.const 20) (str "yard"))
  (call $map.size (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const 3))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-float (call $map.tile) (f32.const 2))
  (call $map.origin (i32.const 16))
  (call $expect-float (f32.load (i32.const 16)) (f32.const -10))
  (call $expect-float (f32.load (i32.const 20)) (f32.const 9))
  (call $expect-float (f32.load (i32.const 24)) (f32.const 1))
  (call $map.layers (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "floor"))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 8)) (str "top"))
  (call $map.terrains (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "lawn"))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 8)) (str "pool"))
  (call $map.terrain-tags (i32.const 1) (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "wet"))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 8)) (str "solid"))
  (call $map.cell (f32.const -8) (f32.const 7) (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const 1))
  (call $expect (i32.load (i32.const 20)) (i32.const 1))
  (call $map.cell (f32.const -10.01) (f32.const 9.01) (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const -1))
  (call $expect (i32.load (i32.const 20)) (i32.const -1))
  (call $map.cell (f32.const 1e30) (f32.const nan) (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const 2147483647))
  (call $expect (i32.load (i32.const 20)) (i32.const 0))
  (call $map.center (i32.const -1) (i32.const 1) (i32.const 16))
  (call $expect-float (f32.load (i32.const 16)) (f32.const -11))
  (call $expect-float (f32.load (i32.const 20)) (f32.const 6))
  (call $map.get (i32.const 0) (i32.const 2) (i32.const 1) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 1)) (call $expect (i32.load (i32.const 20)) (i32.const 1))
  (call $map.get (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $map.get (i32.const 0) (i32.const 3) (i32.const 0) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $map.get (i32.const 0) (i32.const 0) (i32.const -1) (i32.const 16)) (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $expect (call $map.has (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 0) (str "solid")) (i32.const 1))
  (call $expect (call $map.has (i32.const 1) (i32.const 0) (i32.const 0) (i32.const 0) (str "solid")) (i32.const 0))
  (call $expect (call $map.has (i32.const 1) (i32.const 1) (i32.const 0) (i32.const 0) (str "wet")) (i32.const 1))
  (call $expect (call $map.has (i32.const 0) (i32.const 0) (i32.const 3) (i32.const 0) (str "solid")) (i32.const 0))
  (call $map.objects (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 1))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "gate"))
  (call $map.object-area (i32.const 0) (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const 1))
  (call $expect (i32.load (i32.const 20)) (i32.const 0))
  (call $expect (i32.load (i32.const 24)) (i32.const 2))
  (call $expect (i32.load (i32.const 28)) (i32.const 1))
  (call $map.object-tags (i32.const 0) (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 1))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "door"))
  (call $map.object-props (i32.const 0) (i32.const 16))
  (call $expect-text (i32.const 16) (str "{\"a\":0.5,\"n\":3,\"on\":true,\"to\":\"to\\\"wn\"}"))
  (i32.const 0))
