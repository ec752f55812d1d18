-- Sprites' fields, slices, and pausing. The frames of `sheet` are 4 by 4.
local check = require("check")
local same, raises = check.same, check.raises

local function set(entity, field, value) entity[field] = value end

local hero = scene.spawn { sprite = "sheet", x = 10, y = 20, pivot = { 0.25, 1 } }
same({ hero.kind, hero.sprite, hero.blend, hero.flip_x, hero.anim_speed }, { "static", "sheet", "alpha", false, 1.0 })
same({ hero.size, hero.xy }, { vec2(4, 4), vec2(10, 20) })
same({ hero:bounds() }, { 9.0, 20.0, -100.0, 13.0, 24.0, 100.0 })
local far = scene.spawn { sprite = "sheet", position = vec2(12, 22), z = 50 }
same(hero:overlapping(), { far })

hero.flip_x, hero.y_sort, hero.blend, hero.region = true, true, "add", { 1, 0, 2, 3 }
hero.flip_x = false
same({ hero.flip_x, hero.y_sort, hero.blend }, { false, true, "add" })
same({ hero.region, hero.size }, { { 1, 0, 2, 3 }, vec2(2, 3) })
hero.size = { 8, 6 }
same(hero.size, vec2(8, 6))
hero.size, hero.region = nil, nil
same({ hero.size, hero.region }, { vec2(4, 4) })

far:move(vec2(1, 1))
far:move(1, 0)
far.xy = far.xy + { 0, 1 }
same({ far:position() }, { 14.0, 24.0, 50.0 })
far.hitbox = { -4, -8, 4, 6 }
same(far.hitbox, { { -4.0, -8.0, -100.0 }, { 4.0, 6.0, 100.0 } })

raises('unknown texture "shet"', set, hero, "sprite", "shet")
raises('unknown texture "My:sheet"', scene.spawn, { sprite = "My:sheet" })
raises("size must be above 0", set, hero, "size", { 0, 1 })
raises("pivot must be within", set, hero, "pivot", { 0 / 0, 1 })
raises("region must be {x, y, w, h}", set, hero, "region", { 0, 0, 0, 1 })
raises("use one of alpha, add", set, hero, "blend", "screen")
raises("anim_speed must be from 0 to 1000", set, hero, "anim_speed", -1)

same({ vitrine.assets.frames("sheet") }, { 2, 4, 4 })
same({ vitrine.assets.slices("sheet"), vitrine.assets.slice("sheet", "edge"), hero:slice("edge") }, { { "edge" } })
local edge = vitrine.assets.slice("sheet", "edge", 1)
same({ edge.x, edge.y, edge.w, edge.h, edge.center.y, edge.pivot }, { 3, 0, 1, 3, 1, vec2(0, 2) })
hero.frame, hero.flip_x = 1, true
same(hero:slice("edge"), { -3.0, 1.0, -2.0, 4.0 })

scene.spawn { kind = "noted", name = "n" }
hero.anim = "blink"
check.tick()
check.notes()
local frame, clock = hero.frame, scene.clock()
scene.pause(true)
for _ = 1, 3 do
  check.tick()
  same({ scene.paused(), scene.clock(), hero.frame, check.notes() }, { true, clock, frame, "" })
end
scene.pause(false)
check.tick()
same({ hero.frame, check.notes() }, { 1 - frame, "update n" })

hero.anim_speed = 0.5
scene.pause(true)
scene.load("main")
same(scene.paused(), false)
same({ hero.sprite, hero.pivot, hero.flip_x, hero.anim_speed }, { "sheet", vec2(0.25, 1), true, 0.5 })

-- Lua assigns from the right.
local late = scene.spawn {}
late.sprite, late.anim = "sheet", "blink"
check.tick()
same(late.anim, "blink")
