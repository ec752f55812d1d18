(;{
  "vitrine": "case/1",
  "rule": "docs/spec/editors-maps.md#objects-as-entities",
  "about": "A map is a scene. Its object of a kind is an entity with props, whose constructor paints the map; hexagons have six neighbours.",
  "kinds": ["bat"],
  "scenario": {"scene": "cave", "ticks": 2},
  "restore_at": 1,
  "expect": {"report": {"ok": true}},
  "files": {
    "assets/maps/cave.vmap": {
      "vitrine": "map/2",
      "pixels_per_unit": 2,
      "size": [3, 3],
      "extent": [14, 10],
      "grid": {"shape": "hexagonal", "cell": [4, 4], "side": 2},
      "props": {"par": 30.0},
      "tiles": [{"name": "rock", "value": 7, "tags": ["solid"], "props": {"b": [1.5], "a": "x"}}],
      "layers": [{"name": "ground", "size": [3, 3], "tags": ["damp"]}],
      "objects": [
        {"name": "door", "class": "door"},
        {"name": "fred", "class": "bat", "center": [3, 5], "size": [2, 4], "props": {"speed": 2}}
      ]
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
(func $behaviour.construct (param i32) (param $count i32)
  (call $expect (local.get $count) (i32.const 1))
  (call $map.set (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 1) (i32.const 0)))
(func $game.update
  (call $scene.props (i32.const 1) (i32.const 16)) (call $expect-text (i32.const 16) (str "{\"speed\":2}"))
  (call $scene.find (str "fred") (i32.const 16)) (call $expect (i32.load (i32.const 20)) (i32.const 1))
  (call $scene.position (i32.const 1) (i32.const 16))
  (call $expect (f32.eq (f32.load (i32.const 20)) (f32.const -2.5)) (i32.const 1))
  (call $map.props (i32.const 16)) (call $expect-text (i32.const 16) (str "{\"par\":30}"))
  (call $map.terrain-props (i32.const 0) (i32.const 16)) (call $expect-text (i32.const 16) (str "{\"a\":\"x\",\"b\":[1.5]}"))
  (call $expect (call $map.terrain-value (i32.const 0)) (i32.const 7))
  (call $map.tags (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 1) (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-text (i32.load (i32.const 16)) (str "damp"))
  (call $map.neighbours (i32.const 1) (i32.const 1) (i32.const 16)) (call $expect (i32.load (i32.const 20)) (i32.const 6))
  ;; The second row is shifted by half a cell.
  (call $map.center (i32.const 1) (i32.const 1) (i32.const 16))
  (call $expect (f32.eq (f32.load (i32.const 16)) (f32.const 4)) (i32.const 1))
  (call $expect (f32.eq (f32.load (i32.const 20)) (f32.const -2.5)) (i32.const 1)))
