(;{
  "vitrine": "case/1",
  "rule": "docs/outdoors.md#levels-of-detail",
  "about": "The limits do not rise.",
  "files": { "assets/scenes/main.scene.json": { "vitrine": "scene/1", "color_space": "linear", "background": "#000000", "camera": { "type": "orthographic", "size": 1, "position": [0, 0, 10], "look_at": [0, 0, 0] }, "entities": [] } },
  "expect": { "failure": { "export": "game.draw", "kind": "misuse", "tick": 0 } }
};)
;; 9.0 4.0
(data (i32.const 16) "\00\00\10\41\00\00\80\40")
(func $game.draw
  (call $draw.lod-instances (i32.const 1024) (i32.const 3) (i32.const 16) (i32.const 2) (str "") (i32.const 0) (i32.const 16) (i32.const 0)))
