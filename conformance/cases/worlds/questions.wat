(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#asking-a-world",
  "about": "Cells of 2 metres, a sea at 0.5 and a mesa of height 2 in a chunk that is not loaded.",
  "kinds": ["hero"],
  "files": {
    "assets/worlds/isle.vworld": {
      "vitrine": "world/1",
      "chunk": 4,
      "extent": 2,
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "biomes": [{"name": "plain", "ground": "grass"}],
      "entities": [{"name": "hero", "kind": "hero", "position": [0, 1, 0]}],
      "places": [],
      "cell": 2,
      "terrain": {"sea_level": 0.5},
      "features": [
        {
          "name": "mesa",
          "kind": "plain",
          "cell": [4, 4],
          "radius": 3,
          "height": 2,
          "falloff": 0,
          "roughness": 0
        }
      ]
    }
  },
  "scenario": {"world": "isle", "at": [-8, -7], "ticks": 2},
  "restore_at": 0,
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
  (call $worlds.current (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $expect-text (i32.const 20) (str "isle"))
  (call $worlds.focus-cell (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const -8))
  (call $expect (i32.load (i32.const 20)) (i32.const -7))
  (call $worlds.cell (f32.const -0.1) (f32.const 4) (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const -1))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-float (call $worlds.height (f32.const 8) (f32.const 8)) (f32.const 2))
  (call $expect-float (call $worlds.height (f32.const -15) (f32.const -15)) (f32.const 0))
  (call $worlds.water (f32.const 8) (f32.const 8) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $worlds.water (f32.const -15) (f32.const -15) (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $expect-float (f32.load (i32.const 20)) (f32.const 0.5))
  (call $worlds.focus (f32.const 5) (f32.const -0.5))
  (call $worlds.chunks (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 4))
  (call $expect (i32.load offset=8 (i32.load (i32.const 16))) (i32.const -1))
  (call $expect (i32.load offset=12 (i32.load (i32.const 16))) (i32.const -2))
  (i32.const 0))
(func $game.update
  (call $worlds.focus-cell (i32.const 16))
  (call $expect (i32.load (i32.const 16)) (i32.const 2))
  (call $expect (i32.load (i32.const 20)) (i32.const -1)))
