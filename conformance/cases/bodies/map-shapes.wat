(;{
  "vitrine": "case/1",
  "rule": "docs/spec/physics.md#shapes",
  "about": "Without tags, only the solid cell is given: from (1, -1) to (2, 0).",
  "files": {
    "assets/maps/yard.map.json": {"vitrine": "map/1", "size": [2, 1], "terrains": [{"key": "#", "name": "rock", "texture": "rock", "tags": ["solid"]}, {"key": "~", "name": "pond", "texture": "rock", "tags": ["wet"]}], "layers": [{"name": "ground", "rows": ["~#"]}]},
    "assets/textures/rock.tex.json": {"vitrine": "texture/1", "size": [2, 2], "layers": [{"type": "solid", "color": "#808080"}]},
    "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": "2d", "map": "yard"}
  },
  "expect": {"report": {"ok": true}}
};)
;; Traps unless the list or the string at an address, of items of a size, has these bytes.
(func $same (param $list i32) (param $size i32) (param $at i32) (param $left i32)
  (if (i32.ne (i32.mul (i32.load offset=4 (local.get $list)) (local.get $size)) (local.get $left)) (then unreachable))
  (loop $next
    (if (local.get $left) (then
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (if (i32.ne (i32.load8_u (i32.add (i32.load (local.get $list)) (local.get $left)))
                  (i32.load8_u (i32.add (local.get $at) (local.get $left)))) (then unreachable))
      (br $next)))))
(func $game.update
  (call $bodies.map-shapes (i32.const 0) (i32.const 0) (i32.const 16))
  (call $same (i32.const 16) (i32.const 4) (str "\04\00\00\00\00\00\80\3f\00\00\00\00\00\00\00\40\00\00\00\00\00\00\00\40\00\00\80\bf\00\00\80\3f\00\00\80\bf")))
