-- Runs the module of `cases/` that the save `case` names, as a coroutine that each tick resumes.
-- The tests run each in 2D and in 3D, so the cases keep to the XY plane unless they ask.
local chosen = save.read("case")
local lab = require("lab")
lab.is_3d = chosen and chosen.physics == "3d"

local go_on = coroutine.wrap(function()
  require("cases." .. chosen.name)
  trace("passed")
end)

function game.update() go_on() end
