(;{
  "vitrine": "case/1",
  "rule": "docs/runs.md#spawning",
  "about": "An unknown kind spawns without a behaviour, and an error event follows."
};)
(func $game.update
  (i64.store (i32.const 1000) (i64.load (ref-str "elf"))) ;; the template's kind
  (i32.store8 (i32.const 1088) (i32.const 1)) ;; visible
  (call $scene.spawn (i32.const 1000) (i32.const 16)))
(;trace
{"entities":[],"events":[{"entities":0,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"id":1,"kind":"elf","material":"","model":"","name":"elf_1","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"tags":[],"visible":true}],"events":[{"event":"spawn","id":1,"kind":"elf","name":"elf_1"},{"event":"error","msg":"entity \"elf_1\": unknown kind \"elf\""}],"tick":1}
;)
