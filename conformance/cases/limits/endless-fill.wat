(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#instructions",
  "about": "An endless loop of memory.fill pays for its bytes.",
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(memory $memory 2048)
(func $game.update
  (loop $forever
    (memory.fill (i32.const 0x10000) (i32.const 7) (i32.const 0x7ff0000))
    (br $forever)))
