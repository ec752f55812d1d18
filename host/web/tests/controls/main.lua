-- Shows in its title what its controls have done. The tests of the window play it too.

local jumps, shots, name, looked = 0, 0, "", 0
local is_signing, is_grabbing = false, false

function game.update()
  if input.pressed("jump") then jumps = jumps + 1 end
  if input.pressed("fire") then shots = shots + 1 end
  if input.pressed("grab") then
    is_grabbing = not is_grabbing
    input.capture_pointer(is_grabbing)
  end
  if is_grabbing then looked = looked + input.motion() end
  is_signing = is_signing or input.pressed("sign")
  -- Keys are text until a tick has passed that asks for none, so the title waits for that one.
  local cursor = is_signing and "_" or ""
  if is_signing then
    local done
    name, done = input.edit(name, 8)
    is_signing = not done
  end
  local title = ("jumps %d, shots %d, move %g, climb %g, name %s%s, %s %d,"):format(
    jumps, shots, input.axis("move"), input.axis("climb"),
    name, cursor, is_grabbing and "looking" or "looked", looked)
  vitrine.run.set_title(title)
  trace("shown", { title = title })
end

function game.draw()
  hud.text(4, 4, name)
end
