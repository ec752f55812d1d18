-- An entity's fields and methods, in its scene and after it.
local check = require("check")

local function set(entity, field, value) entity[field] = value end

local box = scene.spawn {
  name = "A Box #1", model = "vitrine:quad", material = "sheet", position = { 0.1, 2, 3 }, scale = { 4, 2, 1 },
  rotation = { 0, 0, 90 }, tags = { "any tag", "b" }, layer = 5000, frame = -3, visible = false,
}
check.same(tostring(box), 'entity 1 "A Box #1" (static)')
check.same({ box.x, box.layer, box.frame, box.visible, box:tags() },
  { 0.10000000149011612, 5000, -3, false, { "any tag", "b" } })
-- The spawn's bounds are turned already.
check.near(select(5, box:bounds()), 4)
check.near(select(3, box:rotation()), 90)
check.near(box:world_axes()[2], 4)

-- A move rounds its step first; a sum in Lua rounds once.
local step = 2 ^ -24 + 2 ^ -50
box.x = 1
box:move(step, 0, "0")
check.same(box.x, 1.0)
box.x = box.x + step
check.same(box.x, 1 + 2 ^ -23)

check.raises("entity has no field 'hp'", function() return box.hp end)
check.raises("entity has no field 'hp'", set, box, "hp", 1)
check.raises("read only", set, box, "name", "other")
check.raises("x must be a number", set, box, "x", "1")
check.raises("layer must be an integer", set, box, "layer", 2.0)
check.raises("min above its max", set, box, "hitbox", { { 1, 0, 0 }, { 0, 1, 1 } })
check.raises('"A Box #1" has no clip "fly" (it has blink, once)', set, box, "anim", "fly")
check.raises("position must be a list of 3 numbers", scene.spawn, { position = { 1 } })
check.same(#scene.entities(), 1)

local child = scene.spawn { name = "child", parent = "A Box #1", hitbox = { { -1, -1, -1 }, { 1, 1, 1 } } }
assert(child.parent == box and box:children()[1] == child and child:overlapping("any tag")[1] == box)
check.same({ #box:overlapping(), #box:overlapping("absent") }, { 1, 0 })
assert(not pcall(set, box, "parent", child))
child.hitbox[1][1] = -9
check.same(child.hitbox, { { -1.0, -1.0, -1.0 }, { 1.0, 1.0, 1.0 } })

box.anim = "once"
check.tick()
box.anim = "once"
check.same({ box.frame, box.anim_done }, { 0, false })
check.tick()
check.same({ box.frame, box.anim_done }, { 1, true })
box:play("once")
check.same(box.anim_done, false)
box.anim = nil
box.tint = "#ff000000"

local function check_still_works(entity)
  check.same({ entity.name, entity.model, entity.layer, entity.tint, { entity:scale() } },
    { "A Box #1", "vitrine:quad", 5000, { 1.0, 0.0, 0.0, 0.0 }, { 4.0, 2.0, 1.0 } })
  entity:set_position(7, 8, 9)
  entity:remove_tag("any tag")
  entity:add_tag("c")
  entity.material = "other"
  check.same({ entity.y, entity.material, entity:tags(), entity:has_tag("b") }, { 8.0, "other", { "b", "c" }, true })
end
box:despawn()
check.same({ box.alive, child.alive, scene.find("child"), #scene.entities() }, { false, false, nil, 0 })
check.tick()
check_still_works(box)
assert(child.parent == box)

-- After a load an entity is still alive, and is not the stranger that has its id.
scene.load("pair")
local second = scene.find("second")
scene.load("pair")
second.x = 5
second.parent:despawn()
check.same({ second.alive, second.parent.name, scene.find("second").x, #scene.entities() }, { true, "wall", 0.0, 3 })
check.raises("has left the scene", set, scene.find("first"), "parent", second)
