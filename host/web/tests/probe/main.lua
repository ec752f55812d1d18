-- Logs all that reaches it. Each of the first player's buttons asks something of the player.

local MARKUP = '<img id="markup" src="markup" onerror="window.ran = true">'
local BUTTONS = { "up", "down", "left", "right", "a", "b", "select", "cancel" }

local count = 0

local function log(...)
  vitrine.run.log("info", table.concat({ ... }, " "))
end

function game.init()
  count = (save.read("count") or { count = 0 }).count
  log("count", count)
end

local DEEDS = {
  a = function()
    count = count + 1
    save.write("count", { count = count })
    log("count", count)
  end,
  up = function()
    vitrine.run.set_title(MARKUP)
    log(MARKUP)
  end,
  left = function() vitrine.sound.loop("tone", { pan = -1 }) end,
  right = function() vitrine.sound.stop_all() end,
  down = function()
    while true do count = count + 1 end
  end,
  b = function() error(MARKUP) end,
  cancel = function() vitrine.run.quit() end,
}

function game.update()
  for _, button in ipairs(BUTTONS) do
    if input.pressed(button, 2) then log("second player", button) end
    if input.released(button) then log("released", button) end
    if input.pressed(button) and DEEDS[button] then DEEDS[button]() end
  end
  if input.pointer_pressed() then log("pointer", input.pointer()) end
  if input.wheel() ~= 0 then log("wheel", input.wheel()) end
end

function game.draw()
  hud.text(4, 4, ("Count %d"):format(count))
end
