(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#data-files",
  "about": "Data files and scripts are listed and read, in `kinds` and in an observation too.",
  "invariants": ["reads"],
  "files": {
    "vitrine.json": {"vitrine": "project/1", "name": "case", "title": "The Case", "script": "src/main.lua"},
    "assets/data/b.json": [1, 2],
    "assets/data/a/c.txt": "hi",
    "src/main.lua": 1,
    "lib.lua": 22
  },
  "scenario": {"invariants": ["reads"]},
  "expect": {"report": {"verdict": "pass"}}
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
(func $check
  (call $data.names (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "a/c.txt"))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 8)) (str "b.json"))
  (call $data.read (str "b.json") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 1))
  (call $expect-text (i32.const 20) (str "[1,2]"))
  (call $data.read (str "../scenes/main.scene.json") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $data.scripts (i32.const 16))
  (call $expect (i32.load (i32.const 20)) (i32.const 2))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 0)) (str "lib.lua"))
  (call $expect-text (i32.add (i32.load (i32.const 16)) (i32.const 8)) (str "src/main.lua"))
  (call $data.script (str "lib.lua") (i32.const 16))
  (call $expect-text (i32.const 20) (str "22"))
  (call $data.script (str "vitrine.json") (i32.const 16))
  (call $expect (i32.load8_u (i32.const 16)) (i32.const 0))
  (call $data.main-script (i32.const 16))
  (call $expect-text (i32.const 16) (str "src/main.lua")))
(func $behaviour.kinds (result i32)
  (call $check)
  (i32.const 0))
(func $game.holds (param i32) (result i32)
  (call $check)
  (i32.const 1))
(func $game.update
  (call $check)
  (call $run.set-title (str "Other"))
  (call $run.title (i32.const 16))
  (call $expect-text (i32.const 16) (str "The Case")))
