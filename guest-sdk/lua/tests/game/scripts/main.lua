-- Runs the module of `cases/` that the save `case` names, as a coroutine that each tick resumes.
-- A case passes by returning; `check.tick` waits for the next tick.
local check = require("check")

kinds.noted = {
  init = function(me) check.note("init " .. me.name) end,
  update = function(me) check.note("update " .. me.name) end,
}

local chosen = save.read("case")
local go_on = coroutine.wrap(function()
  require("cases." .. chosen.name)
  trace("passed")
  while true do coroutine.yield() end
end)

function game.update() go_on() end
