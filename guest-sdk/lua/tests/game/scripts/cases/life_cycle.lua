-- When each callback runs.
local check = require("check")

-- What `game.update` loads or spawns is updated in the same tick, and what a kind spawns in the next.
kinds.maker = { update = function(me) scene.spawn { kind = "noted", name = "late" } me:despawn() end }
scene.load("pair")
scene.spawn { kind = "maker" }
scene.spawn { kind = "noted", name = "early" }
check.same(check.notes(), "init first, init second, init early")
check.tick()
check.same(check.notes(), "update first, update second, init late, update early")
scene.find("wall"):despawn()
check.tick()
check.same(check.notes(), "update first, update early, update late")

-- A kind that loads a scene ends the pass.
scene.load("main")
kinds.loader = { update = function() scene.load("pair") end }
scene.spawn { kind = "loader" }
scene.spawn { kind = "noted", name = "never" }
check.tick()
check.same(check.notes(), "init never, init first, init second")

-- An entity keeps its kind's table, whose functions are looked up at each call, without metatables.
scene.load("main")
local old = setmetatable({}, { __index = { update = function() check.note("inherited") end } })
kinds.changing = old
scene.spawn { kind = "changing" }
kinds.changing = { update = function() check.note("new") end }
check.tick()
old.update = function() check.note("added") end
check.tick()
check.same(check.notes(), "added")

-- A spawn's state is copied after `init`; a static entity takes the table itself.
kinds.stated = { init = function(me) me.state.seen, me.state.both = me.state.given or "nothing", "init" end }
local given = { given = 1, both = "spawn" }
local state = scene.spawn { kind = "stated", state = given }.state
check.same({ state.seen, state.both, state.given }, { "nothing", "spawn", 1 })
assert(state ~= given and scene.spawn { state = given }.state == given and scene.spawn {}.state == nil)

-- A prefab's entities come in file order, and its turned footprint starts at the point.
local shed = scene.spawn_prefab("shed", 10, 1, 20, 90, "east")
check.same({ check.notes(), #shed, shed[1].id < shed[2].id }, { "init east_lamp", 2, true })
assert(shed.lamp == shed[1] and shed.lamp.parent == shed.floor)
check.same({ shed.floor:position() }, { 10.5, 1.0, 23.0 })
check.same(scene.prefab("shed"), { footprint = { 4.0, 2.0 }, tags = { "building" } })
check.raises("multiple of 90", scene.spawn_prefab, "shed", 0, 0, 0, 45)
check.raises("barn", scene.spawn_prefab, "barn", 0, 0, 0)
check.raises("attic", scene.load, "attic")
kinds.noted = nil
check.raises('scene "pair": kind "noted" is not registered', scene.load, "pair")
assert(shed.floor.alive and scene.find("east_floor") == shed.floor)

check.same({ engine.tick, engine.width, engine.headless, engine.name, engine.title, engine.api },
  { 6, 320, true, "cases", "The cases", 1 })
check.same(engine.dt, 0.05000000074505806)
