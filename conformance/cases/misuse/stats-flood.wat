(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#statistics",
  "about": "A ninth call in one frame.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
(func $game.draw
  (local $done i32)
  (loop $again (call $draw.stats (i32.const 1024))
    (br_if $again (i32.lt_u (local.tee $done (i32.add (local.get $done) (i32.const 1))) (i32.const 9)))))
