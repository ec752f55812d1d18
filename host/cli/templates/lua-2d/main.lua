-- Collect coins, and keep away from the slimes.

-- In units a tick. The screen is 16 by 12 units.
local HERO_SPEED = 0.125
local SLIME_SPEED = 0.0625

local score = 0
local best = 0

---@param value number
---@param limit number
local function clamp(value, limit)
  return math.max(-limit, math.min(value, limit))
end

-- The manifest has every tick check this.
invariant("best_is_kept", function() return best >= score end)

function game.update()
  if input.pressed("cancel") then vitrine.run.quit() end
end

function game.draw()
  hud.text(4, 4, ("Score %d  Best %d"):format(score, best))
end

kinds.hero = {}

-- An entity's `state` is in the trace, where scenarios can check it.
---@param me Entity
function kinds.hero.init(me)
  me.state.score = 0
end

---@param me Entity
function kinds.hero.update(me)
  local right, up = input.dpad()
  me.x = clamp(me.x + right * HERO_SPEED, 7.5)
  me.y = clamp(me.y + up * HERO_SPEED, 5.5)

  for _, coin in ipairs(me:overlapping("coin")) do
    score = score + 1
    trace("coin", { score = score })
    coin.x = vitrine.run.random_below(15) - 7
    coin.y = vitrine.run.random_below(10) - 5
  end
  if score > 0 and #me:overlapping("slime") > 0 then
    trace("caught", { score = score })
    score = 0
  end
  me.state.score = score
  best = math.max(best, score)
end

kinds.slime = {}

---@param me Entity
function kinds.slime.init(me)
  me.state.leftward = false
end

---@param me Entity
function kinds.slime.update(me)
  if math.abs(me.x) >= 7 then me.state.leftward = me.x > 0 end
  me:move(me.state.leftward and -SLIME_SPEED or SLIME_SPEED, 0)
end
