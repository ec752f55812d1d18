-- Three players each slide a square and count their hops, and anyone's click leaves a mark.

local COLORS = { "#50a0ff", "#ff6050", "#6fdc8c" }
local state = { x = { 0, 0, 0 }, hops = { 0, 0, 0 }, clicks = 0 }
local mark_x, mark_y = -9, -9
game.state = state

function game.update()
  for player = 1, 3 do
    state.x[player] = state.x[player] + input.axis("move", player)
    if input.pressed("hop", player) then state.hops[player] = state.hops[player] + 1 end
    if input.pressed("leave", player) then vitrine.run.quit() end
  end
  if input.pointer_pressed() then
    state.clicks = state.clicks + 1
    mark_x, mark_y = input.pointer()
  end
  local title = ("hops %d %d %d, clicks %d"):format(state.hops[1], state.hops[2], state.hops[3], state.clicks)
  vitrine.run.set_title(title)
  trace("shown", { title = title, x = state.x, mark = { mark_x, mark_y } })
end

function game.draw()
  for player = 1, 3 do
    local x = (152 + state.x[player]) % 304
    hud.rect(x, 50 * player, 16, 16, COLORS[player])
    hud.text(x + 4, 50 * player - 12, state.hops[player])
  end
  hud.rect(mark_x - 3, mark_y - 3, 6, 6, "#ffcc1a")
end
