-- Plain Lua, which runs in a game and under lua5.4. Each workload returns an integer checksum.
local workloads = {}

local Mover = {}
Mover.__index = Mover

function Mover.new(n)
  local velocity = { x = n % 7 - 3.5, y = n % 5 - 2.5 }
  return setmetatable({ x = n % 40, y = n // 40, velocity = velocity, life = 20 + n % 90 }, Mover)
end

function Mover:update(dt)
  local velocity = self.velocity
  self.x = self.x + velocity.x * dt
  self.y = self.y + velocity.y * dt
  if math.abs(self.x) > 40 then velocity.x = -velocity.x end
  if math.abs(self.y) > 25 then velocity.y = -velocity.y end
  self.life = self.life - 1
end

-- Objects with methods, which move, die and are replaced.
function workloads.entities()
  local movers = {}
  for n = 1, 1000 do movers[n] = Mover.new(n) end
  local born = #movers
  for _ = 1, 100 do
    for index, mover in ipairs(movers) do
      mover:update(0.0625)
      if mover.life == 0 then
        born = born + 1
        movers[index] = Mover.new(born % 1000)
      end
    end
  end
  local sum = born
  for _, mover in ipairs(movers) do sum = sum + math.floor(mover.x * 16 + mover.y * 16) end
  return sum
end

-- Floats: every pair of bodies attracts.
function workloads.bodies()
  local bodies = {}
  for n = 1, 40 do
    bodies[n] = { x = n % 5 + 0.0, y = n % 7 + 0.0, z = n / 8, vx = 0.0, vy = 0.0, vz = 0.0, mass = n / 40 }
  end
  local sqrt = math.sqrt
  for _ = 1, 100 do
    for i = 1, #bodies do
      local a = bodies[i]
      local x, y, z, vx, vy, vz = a.x, a.y, a.z, a.vx, a.vy, a.vz
      for j = i + 1, #bodies do
        local b = bodies[j]
        local dx, dy, dz = x - b.x, y - b.y, z - b.z
        local distance = sqrt(dx * dx + dy * dy + dz * dz + 0.01)
        local pull = 0.01 / (distance * distance * distance)
        local on_a, on_b = b.mass * pull, a.mass * pull
        vx, vy, vz = vx - dx * on_a, vy - dy * on_a, vz - dz * on_a
        b.vx, b.vy, b.vz = b.vx + dx * on_b, b.vy + dy * on_b, b.vz + dz * on_b
      end
      a.vx, a.vy, a.vz = vx, vy, vz
    end
    for _, body in ipairs(bodies) do
      body.x, body.y, body.z = body.x + body.vx * 0.01, body.y + body.vy * 0.01, body.z + body.vz * 0.01
    end
  end
  local sum = 0
  for _, body in ipairs(bodies) do sum = sum + math.floor((body.x + body.y + body.z) * 1e9) end
  return sum
end

-- Text: formatting, joining, matching and replacing.
function workloads.strings()
  local lines = {}
  for n = 1, 6000 do
    lines[n] = ("%s_%d costs %d gold"):format(n % 3 == 0 and "sword" or "potion", n, n * 7 % 100) .. " at " .. n / 4
  end
  local text = table.concat(lines, "\n")
  local counts = {}
  for word in text:gmatch("%a+") do counts[word] = (counts[word] or 0) + 1 end
  local shouted, changes = text:gsub("gold", string.upper)
  local sum = changes + #shouted + counts.sword
  for _, line in ipairs(lines) do
    sum = sum + tonumber(line:match("costs (%d+)")) + line:sub(1, 3):byte(2) + line:find("at", 1, true)
  end
  return sum
end

return workloads
