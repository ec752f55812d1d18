(;{
  "vitrine": "case/1",
  "rule": "docs/terrain.md#layers",
  "about": "A nearest map picks two layers, whose textures are made later; white terrains that are hidden or removed do not show.",
  "files": {"assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": {"type": "orthographic", "size": 1, "position": [0, 10, 10], "look_at": [0, 0, 0]}, "light": {"direction": [0, -1, 0], "color": "#000000", "ambient": "#ffffff"}, "entities": []}},
  "render": {"picture": [".rrbb."], "colors": {".": "#202830", "r": "#ff0000", "b": "#0000ff"}}
};)
;; 5 by 5 samples from address 1024, in chunks of 2 cells.
(data (i32.const 16) "\03\00\00\00\02\00\00\00")
(func $create (param i32 i32)
  (call $terrain.create (local.get 0) (local.get 1) (i32.const 5) (i32.const 5) (i32.const 1024) (i32.const 25) (i32.const 16) (i32.const 2)))
(func $game.update
  (call $create (str "a:hidden"))
  (i32.store (i32.const 100) (i32.const 1))
  (call $terrain.configure (str "a:hidden") (i32.const 100) (i32.const 2))
  (call $create (str "a:removed"))
  (call $terrain.remove (str "a:removed"))
  (call $create (str "my:ground"))
  (i32.store (i32.const 100) (i32.const 2))
  (call $terrain.configure (str "my:ground") (i32.const 100) (i32.const 2))
  (call $terrain.set-splat-map (str "my:ground") (str "my:map"))
  (call $terrain.set-layer (str "my:ground") (i32.const 0) (str "my:red") (f32.const 1) (f32.const 1))
  (call $terrain.set-layer (str "my:ground") (i32.const 3) (str "my:blue") (f32.const 1) (f32.const 1))
  (i32.store (i32.const 200) (i32.const 0x00ff0000)) (i32.store (i32.const 204) (i32.const 0xff000000))
  (i32.store (i32.const 208) (i32.const 0xffff0000)) (i32.store (i32.const 212) (i32.const 0xff0000ff))
  (call $assets.set-texture (str "my:map") (i32.const 2) (i32.const 1) (i32.const 200) (i32.const 2) (i32.const 0))
  (call $assets.set-texture (str "my:red") (i32.const 1) (i32.const 1) (i32.const 208) (i32.const 1) (i32.const 0))
  (call $assets.set-texture (str "my:blue") (i32.const 1) (i32.const 1) (i32.const 212) (i32.const 1) (i32.const 0)))
