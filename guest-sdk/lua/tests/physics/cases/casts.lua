local check, lab = require("check"), require("lab")
local about = lab.about

local floor = lab.reset()
local wall = lab.block(5, 2, 2, 4)
local glass = lab.thing(2, 2, { collider = lab.box(0.2, 4, { group = 2 }) })
local mist = lab.thing(1, 2, { collider = lab.box(0.2, 4, { sensor = true }) })

local hit = lab.cast(0, 1, 10, 1)
check.same(hit.entity, glass)
about(hit.distance, 1.9, 1e-4)
about(hit.nx, -1, 1e-4)
check.same(hit.z, lab.is_3d and 0.0 or nil)
check.same(lab.cast(0, 1, 10, 1, { sensors = true }).entity, mist)
check.same(lab.cast(0, 1, 10, 1, { ignore = glass }).entity, wall)
check.same(lab.cast(0, 1, 10, 1, { groups = { 1 } }).entity, wall)
check.same(lab.cast(0, 1, 1.8, 1), nil)
hit = lab.cast(5, 1, 10, 1)
check.same({ hit.distance, hit.nx }, { 0.0, 0.0 })

-- A ball that passes 0.6 over the wall's corner meets it 0.8 before its centre gets there.
hit = lab.cast(0, 4.6, 10, 4.6, { shape = lab.ball(1), ignore = glass })
about(hit.distance, 3.2, 0.01)
about(hit.x, 4, 0.01)
about(hit.y, 4, 0.01)
about(hit.ny, 0.6, 0.01)

check.same(lab.overlapping(3, 0.5, lab.ball(1.2)), { floor, wall, glass })
check.same(lab.overlapping(3, 2, lab.ball(0.5)), {})
check.same(lab.overlapping(1, 2, lab.ball(0.5), { sensors = true }), { mist })

-- What the game moves is found there from the next tick.
wall.x = -5
check.tick()
about(lab.cast(0, 1, -10, 1).x, -4, 1e-4)
