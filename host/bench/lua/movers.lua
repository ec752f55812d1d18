-- 200 quads bounce about a field of 20 by 16, and each asks which others it touches.
kinds.mover = {}

function kinds.mover.update(me)
  local state = me.state
  local x, y = me:position()
  x, y = x + state.across * engine.dt, y + state.up * engine.dt
  if math.abs(x) > 10 then state.across, state.turns = -state.across, state.turns + 1 end
  if math.abs(y) > 8 then state.up, state.turns = -state.up, state.turns + 1 end
  me:set_position(x, y, 0)
  state.touches = state.touches + #me:overlapping("mover")
end

function game.init()
  for _ = 1, 200 do
    scene.spawn {
      kind = "mover", tags = { "mover" }, model = "vitrine:quad", scale = { 0.3, 0.3, 1 },
      hitbox = { { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } },
      position = { math.random(-9, 9), math.random(-7, 7), 0 },
      state = { across = math.random(3), up = math.random(5), turns = 0, touches = 0 },
    }
  end
end
