-- Run about, and jump for the gems.

-- In metres a tick.
local HERO_SPEED = 0.125
local JUMP_SPEED = 0.25
-- The speed lost in each tick.
local GRAVITY = 0.015625

local score = 0
local best = 0

---@param value number
---@param limit number
local function clamp(value, limit)
  return math.max(-limit, math.min(value, limit))
end

-- Turns the hero the way it runs, in eighths of a turn. Its model faces +Z.
---@param me Entity
---@param right number
---@param up number
local function animate(me, right, up)
  local is_moving = right ~= 0 or up ~= 0
  if is_moving then me:set_rotation(0, right == 0 and 90 + 90 * up or right * (90 + 45 * up), 0) end
  me:fade_to(me.y > 0 and "jump" or is_moving and "run" or "idle", 0.15)
end

-- The manifest has every tick check this.
invariant("best_is_kept", function() return best >= score end)

function game.update()
  if input.pressed("cancel") then vitrine.run.quit() end
end

function game.draw()
  hud.text(8, 8, "Gems " .. score, "#ffffff", 2)
end

kinds.hero = {}

-- An entity's `state` is in the trace, where scenarios can check it.
---@param me Entity
function kinds.hero.init(me)
  me.state = { score = 0, rising = 0 }
end

---@param me Entity
function kinds.hero.update(me)
  local state = me.state
  local right, up = input.dpad()
  if me.y > 0 then
    state.rising = state.rising - GRAVITY
  else
    state.rising = input.pressed("a") and JUMP_SPEED or 0
  end
  local x = clamp(me.x + right * HERO_SPEED, 7.5)
  local z = clamp(me.z - up * HERO_SPEED, 7.5)
  me:set_position(x, math.max(me.y + state.rising, 0), z)
  animate(me, right, up)
  camera.set { position = { x, 4, z + 6.5 }, target = { x, 1, z } }

  for _, gem in ipairs(me:overlapping("gem")) do
    score = score + 1
    trace("gem", { score = score })
    local column = vitrine.run.random_below(13)
    local row = vitrine.run.random_below(13)
    gem:set_position(column - 6, 2, row - 6)
  end
  state.score = score
  best = math.max(best, score)
end
