(;{
  "vitrine": "case/1",
  "rule": "docs/rays.md#what-counts",
  "about": "A ray meets the triangle that a terrain is drawn with, and names the terrain.",
  "expect": {"report": {"verdict": "pass"}}
};)
;; At 16: whether it hit; 20: the point; 32: the distance; 36: the normal; 48: the entity; 52: the name.
(func $near (param $at i32) (param $wanted f32)
  (if (i32.eqz (f32.lt (f32.abs (f32.sub (f32.load (local.get $at)) (local.get $wanted))) (f32.const 0.0001)))
    (then unreachable)))
(func $is (param $at i32) (param $wanted i32)
  (if (i32.ne (i32.load (local.get $at)) (local.get $wanted)) (then unreachable)))
(func $game.update
  ;; 3 by 3 samples in one chunk, of which the last, at x = z = 1, has a height of 2.
  (f32.store (i32.const 288) (f32.const 2))
  (i32.store (i32.const 320) (i32.const 3))
  (i32.store (i32.const 324) (i32.const 2))
  (call $terrain.create (str "my:hill") (i32.const 3) (i32.const 3) (i32.const 256) (i32.const 9) (i32.const 320) (i32.const 2))
  ;; Where x > z, that cell is the plane y = 2z.
  (call $rays.cast (f32.const 0.75) (f32.const 9) (f32.const 0.25) (f32.const 0) (f32.const -1) (f32.const 0) (f32.const 100) (i32.const 0) (ref-str "terrain") (i32.const 1) (i32.const 16))
  (call $near (i32.const 20) (f32.const 0.75))
  (call $near (i32.const 24) (f32.const 0.5))
  (call $near (i32.const 28) (f32.const 0.25))
  (call $near (i32.const 32) (f32.const 8.5))
  (call $near (i32.const 36) (f32.const 0))
  (call $near (i32.const 40) (f32.const 0.44721))
  (call $near (i32.const 44) (f32.const -0.89443))
  (call $is (i32.const 48) (i32.const 0))
  (call $is (i32.const 56) (i32.const 7))
  (call $rays.cast (f32.const 0.75) (f32.const 9) (f32.const 0.25) (f32.const 0) (f32.const -1) (f32.const 0) (f32.const 100) (i32.const 0) (ref-str "wall") (i32.const 1) (i32.const 16))
  (call $is (i32.const 16) (i32.const 0))
  (call $rays.cast (f32.const 1.5) (f32.const 9) (f32.const 0.25) (f32.const 0) (f32.const -1) (f32.const 0) (f32.const 100) (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))
  (call $is (i32.const 16) (i32.const 0)))
