local check, lab, physics = require("check"), require("lab"), vitrine.physics

local floor = lab.reset()
local thing = scene.spawn { name = "thing" }
local NAN = 0 / 0
local BALL = lab.ball(1)
local flat = mesh.new()
flat:triangle(0, 0, 0, 1, 0, 0, 0, 0, 1)
mesh.set("made:flat", flat)

for words, declaration in pairs {
  ["radius is NaN; use 0.0001 to"] = { collider = lab.ball(NAN) },
  ["radius is 0;"] = { collider = lab.ball(0) },
  ["size is -1;"] = { collider = lab.box(1, -1) },
  ["mass is inf;"] = { body = { type = "dynamic", mass = 1 / 0 }, collider = BALL },
  ["a group is 33;"] = { collider = lab.ball(1, { ignores = { 33 } }) },
  ["a capsule's height must be"] = { collider = { shape = "capsule", radius = 1, height = 1 } },
  ['there is no model "nothing"'] = { collider = { shape = "hull", model = "nothing" } },
  ['the model "made:flat" is flat'] = { collider = { shape = "hull", model = "made:flat" } },
  ["a hull or a mesh needs a model"] = { collider = "mesh" },
  ["a mesh is hollow"] = { body = "dynamic", collider = { shape = "mesh", model = "slab" } },
  ["it has no hitbox, sprite or model"] = { body = "dynamic" },
  ["give it a body or a collider"] = {},
  ['unknown shape "cube"; use box'] = { collider = "cube" },
  ['unknown key "mas"; use type, mass'] = { body = { type = "dynamic", mas = 1 } },
  ["offset must be a list of 2 or 3 numbers, not 1"] = { collider = lab.ball(1, { offset = 1 }) },
  [lab.is_3d and "a map needs 2D" or "a cylinder or a terrain needs 3D"] = {
    collider = lab.is_3d and "map" or "cylinder",
  },
  [lab.is_3d and 'there is no terrain "a:b"' or "a cylinder or a terrain"] = {
    collider = { shape = "terrain", terrain = "a:b" },
  },
} do
  check.raises('physics: entity "thing": ' .. words, physics.add, thing, declaration)
end
assert(not physics.has(thing))
check.raises("it has no body", physics.velocity, thing)

physics.add(thing, { body = "dynamic", collider = BALL })
check.raises("the velocity is NaN", lab.set_velocity, thing, NAN, 0)
check.raises("the point is NaN", lab.impulse, thing, 1, 0, NAN, 0)
check.raises("needs a dynamic body", lab.impulse, floor, 1, 0)
check.raises("needs a character", lab.walk, thing, 1, 0)
check.raises("the end is inf", lab.cast, 0, 0, 1 / 0, 0)
check.raises("the shape needs a size", lab.overlapping, 0, 0, "ball")
check.raises("two different bodies", physics.join, thing, thing, { type = "fixed" })
check.raises("axis must not be zero", physics.join, thing, nil, { type = "slider", axis = { 0, 0 } })
check.raises("the upper limit is 1; use 2 to", physics.join, thing, nil, { type = "hinge", limits = { 2, 1 } })
check.raises("there is no joint 99", physics.set_motor, 99, 1)
check.raises("needs a hinge or a slider", physics.set_motor, physics.join(thing, nil, { type = "ball" }), 1)
check.raises("meter is 0", physics.configure, { meter = 0 })
thing:despawn()
check.raises('"thing" is no longer alive', physics.velocity, thing)
scene.load("yard")
check.raises("is no longer alive", physics.velocity, floor)
-- None of that has harmed the engine.
lab.wait(1)
lab.about(scene.find("crate").y, 0.5, 0.02)

local spawned = scene.spawn { body = { type = "dynamic", velocity = { 3, 0 } }, collider = BALL }
check.same((physics.velocity(spawned)), 3.0)
check.raises("radius is 0;", scene.spawn, { collider = lab.ball(0) })
if not lab.is_3d then check.raises("there is no z", physics.set_velocity, spawned, 1, 2, 3) end
