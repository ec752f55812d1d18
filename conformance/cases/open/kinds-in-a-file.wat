(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#open-games",
  "about": "A file's kinds are sorted and have no repeats, and an unknown file has none.",
  "kinds": ["*"],
  "entities": [{"name": "a", "kind": "orc"}, {"name": "b", "kind": "imp"}, {"name": "c", "kind": "orc"}],
  "files": {
    "assets/worlds/isle.vworld": {
      "vitrine": "world/1",
      "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0]},
      "biomes": [{"name": "plain", "ground": "grass"}],
      "entities": [{"name": "a", "kind": "elf"}]
    }
  },
  "expect": {"report": {"verdict": "pass"}}
};)
;; The list at 16 must have this many names, and the first must start with this letter.
(func $expect (param $count i32) (param $letter i32)
  (if (i32.ne (i32.load (i32.const 20)) (local.get $count)) (then unreachable))
  (if (i32.eqz (local.get $count)) (then return))
  (if (i32.ne (i32.load8_u (i32.load (i32.load (i32.const 16)))) (local.get $letter)) (then unreachable)))
(func $game.update
  (call $scene.kinds-in (str "main") (i32.const 16))
  (call $expect (i32.const 2) (i32.const 0x69))
  (call $worlds.kinds-in (str "isle") (i32.const 16))
  (call $expect (i32.const 1) (i32.const 0x65))
  (call $scene.kinds-in (str "isle") (i32.const 16))
  (call $expect (i32.const 0) (i32.const 0)))
