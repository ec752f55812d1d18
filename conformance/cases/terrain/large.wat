(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#levels",
  "about": "1025 by 1025 samples load and draw under the default limits; a far corner is at level 2 and the middle at 0.",
  "files": {"assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 10, 10], "look_at": [0, 0, 0]}, "light": {"direction": [0, -1, 0], "color": "#000000", "ambient": "#ffffff"}, "entities": []}},
  "render": {"picture": ["##"], "colors": {"#": "#ffffff"}}
};)
(memory $memory 70)
(func $game.update (call $terrain.create (str "my:ground") (i32.const 1025) (i32.const 1025) (i32.const 0x20000) (i32.const 1050625) (i32.const 16) (i32.const 0)))
(func $game.draw
  (if (i32.ne (call $terrain.level (str "my:ground") (i32.const 0)) (i32.const 2)) (then (unreachable)))
  (if (call $terrain.level (str "my:ground") (i32.const 528)) (then (unreachable))))
