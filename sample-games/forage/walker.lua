-- The kind of the one who walks, with the camera behind.
local basket = require("basket")

local walker = {}

-- In metres a second, and in metres.
local SPEED = 5
local RADIUS = 0.3

---@param me Entity
---@param x number
---@param z number
---@return boolean
local function can_stand(me, x, z)
  if world.water(x, z) then return false end
  -- The walker's hitbox reaches a step ahead, so this lists whatever could be in the way.
  for _, solid in ipairs(me:overlapping("solid")) do
    local west, _, north, east, _, south = solid:bounds()
    local function touches(at_x, at_z)
      return at_x > west - RADIUS and at_x < east + RADIUS and at_z > north - RADIUS and at_z < south + RADIUS
    end
    if touches(x, z) and not touches(me.x, me.z) then return false end
  end
  return true
end

---@param me Entity
local function settle(me)
  me.y = world.height(me.x, me.z)
  me.state.picked = basket.count()
  camera.set { position = { me.x, me.y + 9, me.z + 11 }, target = { me.x, me.y + 0.5, me.z } }
end

---@param me Entity
function walker.init(me)
  me.hitbox = { { -0.5, -0.5, -0.5 }, { 0.5, 1.2, 0.5 } }
  local place = basket.last_place()
  if place then me.x, me.z = place.x, place.z end
  settle(me)
end

---@param me Entity
function walker.update(me)
  local east, north = input.dpad()
  if east ~= 0 or north ~= 0 then
    local stride = SPEED * engine.dt / math.sqrt(east * east + north * north)
    -- One axis at a time, so that it slides along what stops it.
    if can_stand(me, me.x + east * stride, me.z) then me.x = me.x + east * stride end
    if can_stand(me, me.x, me.z - north * stride) then me.z = me.z - north * stride end
    me:set_rotation(0, math.deg(math.atan(-east, north)), 5 * math.sin(engine.tick * 0.3))
  end
  for _, mushroom in ipairs(me:overlapping("mushroom")) do
    basket.add(mushroom, me)
    trace("picked", { name = mushroom.name, count = basket.count() })
    vitrine.sound.play("pick", { pitch = 1 + basket.count() % 5 / 8 })
    mushroom:despawn()
  end
  settle(me)
  world.focus(me:position())
end

return walker
