(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "An endless loop of imports runs out of fuel.",
  "entities": [{ "name": "rock", "kind": "static" }],
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update
  (loop $forever
    (call $scene.world-matrix (i32.const 1) (i32.const 16))
    (br $forever)))
