local check, lab, physics = require("check"), require("lab"), vitrine.physics
local about = lab.about

-- A second's fall is g / 2 long, and leaves the speed g.
lab.reset(true)
local stone = lab.thing(0, 0, { body = "dynamic", collider = lab.ball(0.5) })
local feather = lab.thing(5, 0, { body = { type = "dynamic", gravity_scale = 0.5 }, collider = lab.ball(0.5) })
local thrown = { type = "dynamic", gravity_scale = 0, velocity = { 4, 0 }, damping = 1 }
local puck = lab.thing(10, 0, { body = thrown, collider = lab.ball(0.5) })
about(stone.y, 0, 0)
lab.wait(1)
about(stone.y, -4.905, 0.03)
about(select(2, physics.velocity(stone)), -9.81, 0.01)
about(feather.y, -2.4525, 0.015)
about(physics.velocity(puck), 4 / math.exp(1), 0.02)

-- A pause stops it, and a body that the game moves keeps its velocity.
local height = stone.y
scene.pause(true)
lab.wait(0.2)
about(stone.y, height, 0)
scene.pause(false)
stone.y = 100
lab.wait(0.1)
about(stone.y, 100 - 0.981 - 0.049, 0.01)

-- An impulse adds itself over the mass. Off the centre of a square, it adds r J / (m a² / 6) of spin.
lab.reset(true)
physics.configure { gravity = { 0, 0, 0 } }
local cube = { shape = "box", size = { 1, 1, 1 } }
local heavy = lab.thing(0, 0, { body = { type = "dynamic", mass = 4 }, collider = cube })
local upright = lab.thing(0, 5, { body = { type = "dynamic", upright = true }, collider = cube })
lab.impulse(heavy, 2, 0, 0, -0.5)
lab.impulse(upright, 2, 0, 0, 4.5)
about(physics.velocity(heavy), 0.5, 1e-5)
about(lab.spin(heavy), math.deg(1.5), 0.01)
lab.wait(0.5)
about(lab.angle(heavy), math.deg(0.75), 0.1)
about(lab.angle(upright), 0, 0)
if lab.is_3d then physics.set_spin(heavy, 0, 0, -30) else physics.set_spin(heavy, -30) end
about(lab.spin(heavy), -30, 1e-3)

-- Settings outlast a load.
physics.configure { gravity = { 0, -10, 0 } }
lab.reset()
-- Friction f stops a box after v² / (2 f g). The floor's 0.5 and its own 0.3 make 0.4.
local sled = lab.thing(-10, 0.25, { body = "dynamic", collider = lab.box(2, 0.5, { friction = 0.3 }) })
lab.set_velocity(sled, 4, 0)
-- A bounce of 0.5 leaves a quarter of the height.
local ball = lab.thing(10, 5.5, { body = "dynamic", collider = lab.ball(0.5, { bounce = 0.5 }) })
local ghost = lab.thing(20, 1, { body = "dynamic", collider = lab.ball(0.5, { ignores = { 1 } }) })
lab.wait(1.5)
about(sled.x, -8, 0.05)
about(ball.y, 0.5 + 1.25, 0.1)
assert(ghost.y < -5)

-- What sleeps on a body falls once that is gone, and scale resizes a collider.
lab.reset()
local shelf = lab.block(0, 2, 3, 1)
local other = lab.block(10, 2, 3, 1)
local first = lab.block(0, 3, 1, 1, "dynamic")
local second = lab.block(10, 3, 1, 1, "dynamic")
lab.wait(3)
about(first.y, 3, 0.01)
shelf:despawn()
physics.remove(other)
assert(not physics.has(shelf) and not physics.has(other) and physics.has(first))
second:set_scale(1, 3, 1)
lab.wait(1.5)
about(first.y, 0.5, 0.01)
about(second.y, 1.5, 0.01)

-- A kinematic body lifts what lies on it, and a dynamic one goes with a parent.
local lift = lab.block(-10, 0.5, 3, 1, "kinematic")
local load = lab.block(-10, 1.5, 1, 1, "dynamic")
first.parent = lift
first:set_position(0, 9, 0)
for _ = 1, math.floor(1 / engine.dt + 0.5) do
  lift.y = lift.y + engine.dt
  check.tick()
end
about(load.y, 2.5, 0.02)
about(first.y, 9, 0)
about(lab.cast(-10, 20, -10, 0).y, 11, 0.01)
