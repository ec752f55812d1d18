-- Sliding, carrying, rays, queries and paths. A tick is 1/20 s.
local check = require("check")

local function box(name, x, y, half_width, tag)
  return scene.spawn { name = name, x = x, y = y, hitbox = { -half_width, -0.5, half_width, 0.5 }, tags = { tag } }
end

local floor, plank = box("floor", 0, -10, 20, "solid"), box("plank", 0, -5, 2, "one-way")
local wall, hero = box("wall", 8, -9, 1, "solid"), box("hero", 0, 0, 0.5, "hero")

local vx, vy, met = hero:slide(0, -1e6)
check.same({ vx, vy, hero.y, hero:tags() }, { 0.0, 0.0, -4.0, { "hero", "mover" } })
check.same(met, {
  floor = true, ceiling = false, left = false, right = false, stuck = false, nx = 0.0, ny = 1.0, ground = plank,
})
check.same({ plank:carry(1, -4), hero:position() }, { {}, 1.0, -3.0, 0.0 })
check.tick()
met = select(3, hero:slide(200, -400, { drop = true }))
check.same({ met.ground, met.obstacle, met.right, hero.x, hero.y }, { floor, wall, true, 6.5, -9.0 })
check.same(select(3, hero:slide(20, -10, { tags = "wet" })).floor, false)
check.same({ hero:touching("solid") }, { { floor, wall }, {} })
hero.xy = vec2(5, -9)
check.same(hero:touching(), nil)
-- A solid counts where it is now, and not where the last tick left it.
wall.x = 3
check.same(select(3, hero:slide(-100, 0, { top_down = true })).obstacle, wall)
check.same(box("press", 7, -9, 1, "solid"):carry(5, -9), { hero })

check.same(scene.cast(1, 5, 1, -20), { x = 1.0, y = -3.5, distance = 8.5, nx = 0.0, ny = 1.0, entity = plank })
check.same({ scene.cast(1, 5, 1, -20, { ignore = plank }).entity, scene.cast(1, 5, 1, 4) }, { floor })
check.same({ scene.query(4.4, -9.1, 4.6, -8.9, { "hero", "ghost" }) }, { { hero }, {} })
check.raises("more than 16 tags", scene.query, 0, 0, 1, 1, { ("x"):rep(17):byte(1, -1) })
check.raises("within 1e9", hero.slide, hero, 0 / 0, 0)

-- A stack rides as one, whatever the order of its ids, and nobody's own child is in the way.
local top, lift = box("top", 100, 2, 0.5, "solid"), box("lift", 100, 0, 9, "solid")
local crate, beside = box("crate", 100, 1, 0.5, "solid"), box("beside", 101, 1, 0.5, "solid")
scene.spawn { parent = beside, hitbox = { -1, 0, 0, 0.25 }, tags = { "shield" } }
scene.spawn { parent = lift, y = 3, hitbox = { -9, -0.5, 9, 0.5 }, tags = { "solid" } }
for _, it in ipairs { top, crate, beside } do it:slide(0, -1, { tags = { "solid" } }) end
check.same(select(3, beside:slide(0, 0, { tags = "shield" })).stuck, false)
check.same(lift:carry(99.75, 2), {})
check.same({ top.xy, crate.xy, beside.xy }, { vec2(99.75, 4), vec2(99.75, 3), vec2(100.75, 3) })

check.same(scene.spawn({ props = { speed = 3 } }).props.speed, 3)

-- Its cells are 2 wide from (-3, 2).
map.load("yard")
map.set(0, 0, nil, "top")
map.set(1, 0, "wall", "top")
for column = 0, 2 do map.set(column, 0, "lawn") map.set(column, 1, "lawn") end
check.same({ scene.query(-1.5, 0.5, -0.5, 1, "solid") }, { {}, { { column = 1, row = 0 } } })
check.same(scene.cast(-2, 1, 9, 1).column, 1)
local way = map.path(-2, 1, 2, 1, { diagonal = true })
check.same({ #way, way[1].x, way[1].y, way[4].x, way[4].y }, { 4, -2.0, -1.0, 2.0, 1.0 })
check.same({ #map.path(-2, 1, 0, -1, { tags = "lava", diagonal = true }), map.path(-2, 1, -2, 1) }, { 1, {} })
map.set(1, 1, "wall")
check.same({ map.path(-2, 1, 2, 1), map.path(-2, 1, 99, 1) }, {})
