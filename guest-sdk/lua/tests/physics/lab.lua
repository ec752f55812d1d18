-- What the cases build with. `check` is the other test game's.
local check = require("check")
local lab = {}

-- A point as arguments: 3D adds a z of 0.
local function spread(x, y, ...)
  if lab.is_3d then return x, y, 0, ... end
  return x, y, ...
end

function lab.wait(seconds)
  for _ = 1, math.floor(seconds / engine.dt + 0.5) do check.tick() end
end

function lab.about(actual, expected, tolerance)
  if math.abs(actual - expected) <= tolerance then return end
  error(("expected %s within %s, got %s"):format(expected, tolerance, actual), 2)
end

---Begins again, with a floor whose top is at 0 unless `bare`.
function lab.reset(bare)
  scene.load("main")
  if not bare then return lab.block(0, -0.5, 60, 1) end
end

function lab.thing(x, y, declaration, kind)
  local thing = scene.spawn { kind = kind, position = { x, y, 0 } }
  vitrine.physics.add(thing, declaration)
  return thing
end

function lab.box(width, height, more)
  local collider = more or {}
  collider.shape = "box"
  collider.size = { width, height, math.max(width, 4) }
  return collider
end

function lab.ball(radius, more)
  local collider = more or {}
  collider.shape = "ball"
  collider.radius = radius
  return collider
end

function lab.block(x, y, width, height, body)
  return lab.thing(x, y, { body = body, collider = lab.box(width, height) })
end

function lab.set_velocity(thing, x, y) vitrine.physics.set_velocity(thing, spread(x, y)) end

function lab.impulse(thing, x, y, px, py)
  if px then return vitrine.physics.impulse(thing, spread(x, y, spread(px, py))) end
  vitrine.physics.impulse(thing, spread(x, y))
end

function lab.spin(thing) return (select(-1, vitrine.physics.spin(thing))) end

function lab.angle(thing) return select(3, thing:rotation()) end

function lab.cast(x, y, x2, y2, options) return vitrine.physics.cast(spread(x, y, spread(x2, y2, options))) end

function lab.overlapping(x, y, ...) return vitrine.physics.overlapping(spread(x, y, ...)) end

---Returns the vertical velocity that is left, and what it met.
function lab.walk(thing, x, y)
  local results = { vitrine.physics.walk(thing, spread(x, y)) }
  return results[2], results[#results]
end

return lab
