(;{
  "vitrine": "case/1",
  "rule": "docs/spec/editors-maps.md#drawing",
  "about": "Flips, a frame by its time, parallax, a stamp that goes with its painted cell, and a later object on top.",
  "files": {
    "assets/maps/cave.vmap": {
      "vitrine": "map/2",
      "pixels_per_unit": 1,
      "size": [3, 2],
      "extent": [6, 4],
      "grid": {"cell": [2, 2]},
      "textures": ["two"],
      "tiles": [
        {"name": "both", "cutting": {"texture": 0, "region": [0, 0, 2, 1]}, "size": [2, 2], "center": [1, -1]},
        {
          "name": "blink",
          "size": [2, 2],
          "center": [1, -1],
          "frames": [[{"texture": 0, "region": [0, 0, 1, 1]}, 50], [{"texture": 0, "region": [1, 0, 1, 1]}, 1]]
        },
        {"name": "blue", "color": [0, 0, 255], "size": [1, 1], "center": [0.5, -0.5]}
      ],
      "layers": [
        {"name": "back", "size": [3, 2], "cells": "1/8 1/2 2"},
        {
          "name": "near",
          "z": 1,
          "size": [3, 2],
          "cells": "3*0 2*3",
          "parallax": [0, 1],
          "parallax_origin": [2, 0],
          "stamps": [[2, 0, [0, 2], 1, [0, 1]], [2, 0, [2, 2], 1, [1, 1]]]
        },
        {"name": "things", "z": 2}
      ],
      "objects": [
        {
          "name": "over",
          "layer": 2,
          "center": [5.5, 3.5],
          "look": {"tile": 2, "flips": 0, "offset": [0, 0], "size": [1, 1], "opacity": 1, "order": 1}
        },
        {
          "name": "under",
          "layer": 2,
          "center": [5, 3],
          "look": {"tile": 0, "flips": 0, "offset": [0, 0], "size": [2, 2], "opacity": 1, "order": 0}
        }
      ]
    },
    "assets/textures/two.vtex": {
      "vitrine": "texture/1",
      "size": [2, 1],
      "layers": [{"type": "solid", "color": "#00ff00"}, {"type": "rect", "xy": [0, 0], "size": [1, 1], "color": "#ff0000"}]
    },
    "assets/scenes/main.scene.json": {
      "vitrine": "scene/1",
      "camera": {"type": "orthographic", "size": 4, "position": [3, -2, 10], "look_at": [3, -2, 0]},
      "background": "#000000",
      "map": "cave"
    }
  },
  "render": {
    "picture": ["grrrgg", "grgggg", "...brg", "....rb"],
    "colors": {"r": "#ff0000", "g": "#00ff00", "b": "#0000ff", ".": "#000000"}
  },
  "expect": {}
};)
(func $game.update
  (call $map.set (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 0) (i32.const 0)))
