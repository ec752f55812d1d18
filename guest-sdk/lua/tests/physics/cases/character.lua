local check, lab, physics = require("check"), require("lab"), vitrine.physics
local about = lab.about

-- 1.8 tall, with its origin at its feet: it climbs 0.36, and keeps a gap of 0.012 and a tenth.
local GAP = 0.0132
local CAPSULE = { shape = "capsule", radius = 0.3, height = 1.8, offset = { 0, 0.9 } }
local BOX = { shape = "box", size = { 0.6, 1.8, 0.6 }, offset = { 0, 0.9 } }

---Walks under gravity. Returns the last of what it met, and in how many ticks it was in the air.
local function go(hero, speed, seconds, rise)
  local met
  local aloft = 0
  rise = rise or 0
  for _ = 1, math.floor(seconds / engine.dt + 0.5) do
    rise, met = lab.walk(hero, speed, rise - 20 * engine.dt)
    if not met.floor then aloft = aloft + 1 end
    check.tick()
  end
  return met, aloft
end

---A slope that begins at x = 2 and rises away from the origin, on the side of `way`.
local function ramp(way, degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  local collider = lab.box(12, 1, { rotation_deg = { 0, 0, way * degrees } })
  return lab.thing(way * (2 + 6 * cos + 0.5 * sin), 6 * sin - 0.5 * cos, { collider = collider })
end

local floor, hero
local function begin(shape, body)
  floor = lab.reset()
  hero = lab.thing(0, 0, { body = body or "character", collider = shape })
  go(hero, 0, 0.1)
end

for way, shape in pairs { [1] = BOX, [-1] = CAPSULE } do
  begin(shape)
  local wall = lab.block(way * 6, 2, 2, 4)
  local met, aloft = go(hero, way * 4, 1)
  about(hero.x, way * 4, 1e-3)
  about(hero.y, GAP, 2e-4)
  check.same({ aloft, met.ground, met.wall }, { 0, floor, false })
  met = go(hero, way * 4, 0.5)
  about(hero.x, way * (4.7 - 0.012), 0.004)
  check.same({ met.floor, met.wall, met.obstacle }, { true, true, wall })

  -- It takes two steps of 0.3, and not one of 0.45.
  begin(shape)
  lab.block(way * 6, 0.15, 10, 0.3)
  lab.block(way * 6, 0.45, 8, 0.3)
  lab.block(way * 6, 0.825, 6, 0.45)
  go(hero, way * 2, 2)
  about(hero.y, 0.612, 0.004)
  about(hero.x, way * (2.7 - 0.012), 0.004)
  check.same(select(2, go(hero, -way * 2, 1.5)), 0)
  about(hero.y, GAP, 2e-4)

  -- It keeps its speed up a slope, stands still there, and does not leave it on the way down.
  begin(shape)
  ramp(way, 30)
  go(hero, way * 5, 1)
  about(hero.x, way * 5, 0.01)
  local x, y = hero.x, hero.y
  about(y, shape == BOX and 3.3 * math.tan(math.rad(30)) or 3 * math.tan(math.rad(30)) + 0.046, 0.03)
  go(hero, 0, 0.3)
  check.same({ hero.x, hero.y }, { x, y })
  check.same(select(2, go(hero, -way * 5, 0.8)), 0)

  -- A steep slope is a wall: it neither walks up it nor stands on it.
  begin(shape)
  ramp(way, 60)
  assert(go(hero, way * 5, 0.8).wall)
  assert(hero.y < 0.05)
  hero:set_position(way * 3, 2.5, 0)
  check.same(go(hero, 0, 1).ground, floor)
end

-- Without snapping, running down a slope is a row of hops.
begin(CAPSULE, { type = "character", snap = 0 })
ramp(1, 30)
go(hero, 5, 1)
assert(select(2, go(hero, -5, 0.5)) > 0)

-- A ceiling ends a jump.
begin(CAPSULE)
local roof = lab.block(0, 2.5, 4, 1)
local rise, met = lab.walk(hero, 0, 30)
check.same({ rise, met.ceiling, met.floor, met.obstacle }, { 0.0, true, false, roof })
about(hero.y, 0.2 - 0.012, 0.004)

-- It pushes a crate, unless friction's 49 N is more than it has.
for push, moves in pairs { [1000] = true, [30] = false } do
  begin(CAPSULE, { type = "character", push = push })
  local crate = lab.thing(1, 0.5, { body = { type = "dynamic", mass = 10 }, collider = lab.box(1.2, 1) })
  go(hero, 2, 1.5)
  about(crate.x, moves and 3.8 or 1, moves and 0.45 or 0.02)
  -- The step after its last walk has moved the crate on.
  about(crate.x - hero.x, 0.912 + (moves and 2 * engine.dt or 0), 0.02)
end

-- By default it moves what is light and not what is heavy, and squeezes nothing up a wall.
for mass, stop in pairs { [1] = 2, [5000] = 1 } do
  begin(CAPSULE)
  lab.block(3.1, 2, 1, 4)
  local crate = lab.thing(1, 0.5, { body = { type = "dynamic", mass = mass }, collider = lab.box(1.2, 1) })
  go(hero, 5, 2)
  about(crate.x, stop, 0.03)
  about(crate.y, 0.5, 0.02)
end

-- A platform carries it along and up, one tick behind what the game has set.
begin(CAPSULE)
local raft = lab.block(10, 1, 3, 1, "kinematic")
hero:set_position(10, 1.5, 0)
go(hero, 0, 0.1)
for _ = 1, math.floor(1 / engine.dt + 0.5) do
  raft:move(2 * engine.dt, engine.dt, 0)
  assert(go(hero, 0, engine.dt).floor)
end
go(hero, 0, engine.dt)
about(hero.x, 12, 0.01)
about(hero.y, 2.512, 0.005)

if lab.is_3d then
  -- It slides along a wall, and crosses the triangles of a mesh and a terrain without a hitch.
  begin(CAPSULE)
  lab.thing(2, 2, { collider = { shape = "box", size = { 2, 4, 40 } } })
  local across, along
  for _ = 1, math.floor(1 / engine.dt + 0.5) do
    across, _, along = physics.walk(hero, 3, -1, 3)
    check.tick()
  end
  about(hero.z, 3, 0.02)
  about(across, 0, 0.01)
  about(along, 3, 0.01)

  local heights = {}
  for at = 1, 81 do heights[at] = 0 end
  vitrine.terrain.create("made:plain", 9, 9, heights, { chunk = 8 })
  for _, collider in ipairs { { shape = "terrain", terrain = "made:plain" }, { shape = "mesh", model = "slab" } } do
    begin(CAPSULE)
    floor:despawn()
    physics.add(scene.spawn { position = { 0, -0.5, 0 }, scale = { 4, 1, 4 } }, { collider = collider })
    hero:set_position(-3, 0, 0.3)
    check.same(select(2, go(hero, 6, 1)), 0)
    about(hero.x, 3, 0.01)
    about(hero.y, GAP, 2e-4)
  end
end
