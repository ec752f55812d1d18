(;{
  "vitrine": "case/1",
  "rule": "docs/spec/fuel.md#host-work",
  "about": "Loading a scene in a loop runs out of fuel.",
  "entities": [
    { "name": "rock", "kind": "static", "hitbox": [[0, 0, 0], [1, 1, 1]] },
    { "name": "lamp", "kind": "light", "parent": "rock", "hitbox": [[0, 0, 0], [1, 1, 1]] }
  ],
  "expect": { "failure": { "export": "game.update", "kind": "limit", "limit": "fuel", "tick": 1 } }
};)
(func $game.update
  (loop $forever
    (call $scene.load (str "main") (i32.const 16))
    (br $forever)))
