local check, lab, physics = require("check"), require("lab"), vitrine.physics
local about = lab.about

local function bob(x, y, body) return lab.thing(x, y, { body = body or "dynamic", collider = lab.ball(0.05) }) end
lab.reset(true)

-- A pendulum of 1 m has half a period of π / √g, which is 1.003 s.
local pendulum = bob(math.sin(0.1), -math.cos(0.1))
physics.join(pendulum, nil, { type = "ball", anchor = { -pendulum.x, -pendulum.y } })
-- A level arm drops to its limit.
local arm = bob(11, 0)
physics.join(arm, nil, { type = "hinge", anchor = { -1, 0 }, axis = { 0, 0, 1 }, limits = { -30, 30 } })
local wheel = bob(20, 0)
local motor = physics.join(wheel, nil, { type = "hinge", axis = { 0, 0, 1 }, speed = 90 })
local bead = bob(30, 0)
physics.join(bead, nil, { type = "slider", axis = { 1, -1 }, limits = { 0, math.sqrt(2) } })
-- A motor with half the force of its load's weight lets that fall at g / 2.
local weak = bob(35, 0)
physics.join(weak, nil, { type = "slider", speed = 1, force = 4.905 })
local beam = bob(40, 0, "kinematic")
local welded = bob(41, 0)
local weld = physics.join(welded, beam, { type = "fixed" })
-- A spring rests m g / k longer.
local weight = bob(50, -1, { type = "dynamic", mass = 2 })
physics.join(weight, nil, { type = "spring", to_anchor = { 50, 0 }, stiffness = 200, damping = 40 })
local hook = bob(60, 0, "fixed")
local hung = bob(60, -1)
physics.join(hung, hook, { type = "rope", length = 2 })

lab.wait(1)
about(pendulum.x, -math.sin(0.1), 0.003)
about(arm.y, -0.5, 0.02)
about(lab.angle(wheel), 90, 2)
about(bead.x, 31, 0.01)
about(bead.y, -1, 0.01)
about(weak.y, -2.4525, 0.05)
about(welded.y, 0, 0.05)
about(weight.y, -1.0981, 0.005)
about(hung.y, -2, 0.01)
check.same(physics.joints(beam), { weld })

physics.set_motor(motor, -45)
physics.unjoin(weld)
physics.unjoin(weld)
hook:despawn()
lab.wait(1)
about(lab.angle(wheel), 45, 2)
about(welded.y, -4.905, 0.1)
about(hung.y, -6.905, 0.1)
check.same(physics.joints(hung), {})
