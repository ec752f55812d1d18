-- The table `world`, on flat ground in chunks of 4 cells.
local check = require("check")

check.same(world.name(), nil)
check.raises("no world is loaded", world.height, 0, 0)
check.raises("mars", world.load, "mars")

world.load("flat", 2, 2)
check.same({ world.name(), scene.name(), #world.chunks(), world.chunks()[1], check.notes() },
  { "flat", "flat", 9, { x = -1, z = -1 }, "init place_mark_post" })
check.same({ { scene.find("rover"):position() }, { world.focus_cell() }, { world.cell(-0.5, 3) } },
  { { 2.5, 0.0, 2.5 }, { 2, 2 }, { -1, 3 } })
check.same({ world.height(0, 0), world.water(0, 0) or "dry", world.water(100, 100) }, { 0.0, "dry", -1.0 })
assert(not pcall(map.load, "yard"))

-- What unloads is dead, and is no longer updated.
local post = scene.find("place_mark_post")
world.focus(40, 0, 0)
check.tick()
check.same({ check.notes(), post.alive }, { "update place_mark_post", false })
check.tick()
check.same({ check.notes(), post.x }, { "", 1.0 })

-- It returns as a new entity, which is updated in the tick that loads it.
world.focus(0, 0, 0)
check.tick()
check.same(check.notes(), "init place_mark_post")
check.tick()
check.same(check.notes(), "update place_mark_post")
assert(scene.find("place_mark_post").id > post.id)

scene.load("main")
check.raises("no world is loaded", world.focus, 0, 0, 0)
