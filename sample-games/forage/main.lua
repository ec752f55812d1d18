-- Walk an endless countryside and pick its mushrooms. They stay picked when you come back, in this
-- visit or the next.
local basket = require("basket")

-- How long the hint shows, in seconds.
local HINT_TIME = 5

local is_back = basket.count() > 0

kinds.walker = require("walker")

kinds.mushroom = {}

---@param me Entity
function kinds.mushroom.init(me)
  if basket.has(me.name) then me:despawn() end
end

function game.init()
  local place = basket.last_place()
  if place then world.load("countryside", world.cell(place.x, place.z)) end
  -- The haze hides the edge of the loaded chunks.
  vitrine.view.set_fog(vitrine.view.background(), 20, 40)

  invariant("walker_is_dry", function()
    local me = scene.find("walker")
    return me and not world.water(me.x, me.z)
  end)
end

function game.update()
  if input.pressed("cancel") then vitrine.run.quit() end
end

function game.draw()
  local scale = math.max(engine.height // 300, 1)
  local function banner(text, y)
    hud.rect(6 * scale, y, hud.text_width(text, scale) + 12 * scale, 18 * scale, "#1c2a20b0")
    hud.text(12 * scale, y + 5 * scale, text, "#fff6e0", scale)
  end
  banner("Mushrooms " .. basket.count(), 6 * scale)
  if engine.tick * engine.dt < HINT_TIME then
    banner(is_back and "Your basket is kept" or "Walk with the arrows", engine.height - 24 * scale)
  end
end
