(;{
  "vitrine": "case/1",
  "rule": "docs/sprites.md#bounds",
  "about": "A sprite's bounds follow its size, pivot and flip. It is traced with its speed and the pause, across a restore.",
  "files": {
    "assets/textures/quad.tex.json": {
      "vitrine": "texture/1",
      "size": [2, 2],
      "layers": [
        {"type": "rect", "xy": [0, 0], "size": [1, 1], "color": "#ff0000"},
        {"type": "rect", "xy": [1, 0], "size": [1, 1], "color": "#00ff00"},
        {"type": "rect", "xy": [0, 1], "size": [1, 1], "color": "#0000ff"},
        {"type": "rect", "xy": [1, 1], "size": [1, 1], "color": "#ffffff"}
      ]
    }
  },
  "entities": [
    {
      "name": "a",
      "sprite": "quad",
      "position": [0, 0],
      "size": [4, 6],
      "pivot": [0.25, 1],
      "flip_x": true,
      "anim_speed": 2
    }
  ],
  "scenario": {"ticks": 2},
  "restore_at": 1,
  "expect": {}
};)
(func $game.update (call $scene.set-paused (i32.const 1)))
(;trace
{"entities":[{"aabb":{"max":[1,6,100],"min":[-3,0,-100]},"anim_speed":2,"flip_x":true,"id":1,"kind":"static","material":"","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"sprite":"quad","tags":[],"visible":true}],"events":[{"entities":1,"event":"scene_load","scene":"main"}],"tick":0}
{"entities":[{"aabb":{"max":[1,6,100],"min":[-3,0,-100]},"anim_speed":2,"flip_x":true,"id":1,"kind":"static","material":"","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"sprite":"quad","tags":[],"visible":true}],"events":[],"paused":true,"tick":1}
{"entities":[{"aabb":{"max":[1,6,100],"min":[-3,0,-100]},"anim_speed":2,"flip_x":true,"id":1,"kind":"static","material":"","model":"","name":"a","parent":"","position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[1,1,1],"sprite":"quad","tags":[],"visible":true}],"events":[],"paused":true,"tick":2}
;)
