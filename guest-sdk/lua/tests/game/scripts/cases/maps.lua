-- The table `map`.
local check = require("check")

check.same(map.name(), nil)
check.raises("the scene has no map", map.size)
-- Constructors see the map that was there before.
local noted = kinds.noted
kinds.noted = { init = function() check.note(tostring(map.name())) end }
scene.load("pair")
kinds.noted = noted
check.same({ check.notes(), map.name(), map.tile(), map.layers(), map.terrains(), map.size() },
  { "nil, nil", "yard", 2.0, { "floor", "top" }, { "lawn", "wall" }, 3, 2 })

check.same({ { map.cell(-3, 2) }, { map.cell(-3.01, -0.5) }, { map.center(4, 0) }, { map.origin() } },
  { { 0, 0 }, { -1, 1 }, { 6.0, 1.0 }, { -3.0, 2.0, 0.0 } })
check.same({ map.inside(2, 1), map.inside(3, 0), map.inside(0, -1), map.inside(1 << 32, 0) },
  { true, false, false, false })
check.same({ map.get(0, 0), map.get(0, 0, "top"), map.get(1, 1) or "empty", map.get(9, 9) or "off" },
  { "lawn", "wall", "empty", "off" })
check.same({ map.has(0, 0, "solid"), map.has(0, 0, "solid", "floor") }, { true, false })
check.same({ map.tags(0, 0), map.tags(0, 0, "floor") }, { { "green", "soft", "solid" }, { "green", "soft" } })

map.set(1, 1, "wall")
map.set(0, 0, nil, "top")
check.tick()
check.same({ map.get(1, 1), map.get(0, 0, "top") }, { "wall" })
check.raises('has no layer "roof"', map.get, 0, 0, "roof")
check.raises("off the 3 × 2 map", map.set, 3, 0, "lawn")
check.raises('no terrain "lava" (it has lawn, wall)', map.set, 0, 0, "lava")

local gate = {
  name = "gate", x = 1, y = 0, w = 2, h = 1, tags = { "exit" },
  props = { cost = 3, open = true, speed = 0.5, to = "town" },
}
check.same({ map.objects("exit"), map.object("gate"), #map.objects(), map.object("door") }, { { gate }, gate, 2 })

map.load("yard")
check.same(map.get(1, 1), nil)
check.raises("field", map.load, "field")
check.raises("the scene has no map", map.get, 0, 0)
