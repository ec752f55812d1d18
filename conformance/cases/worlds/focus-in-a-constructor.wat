(;{
  "vitrine": "case/1",
  "rule": "docs/spec/maps-and-worlds.md#loading-a-world",
  "about": "The first pass is around the start cell, even if a constructor has moved the focus.",
  "kinds": ["hero"],
  "files": {
    "assets/worlds/isle.vworld": {
      "vitrine": "world/1",
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "biomes": [{"name": "plain", "ground": "grass"}],
      "entities": [{"name": "hero", "kind": "hero"}]
    }
  },
  "scenario": {"world": "isle", "at": [3, 0]},
  "expect": {"report": {"verdict": "pass"}}
};)
(func $behaviour.construct (param i32 i32)
  (call $worlds.focus (f32.const 100) (f32.const 100)))
(func $game.update
  (call $worlds.focus-cell (i32.const 16))
  (if (i32.ne (i32.load (i32.const 16)) (i32.const 3)) (then unreachable))
  (call $scene.find (str "chunk_n1_n1_ground") (i32.const 16))
  (if (i32.eqz (i32.load8_u (i32.const 16))) (then unreachable)))
