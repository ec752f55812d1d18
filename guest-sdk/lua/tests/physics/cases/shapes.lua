local check, lab, physics = require("check"), require("lab"), vitrine.physics
local about = lab.about

lab.reset(true)
local function top(x) return (lab.cast(x, 20, x, -20) or {}).y end

-- Sizes that are left out fit the hitbox, about its centre.
local post = scene.spawn { hitbox = { { -0.5, 0, -0.5 }, { 0.5, 3, 0.5 } } }
physics.add(post, { body = "character" })
about(top(0), 3, 1e-3)
about(top(0.3), 2.5 + 0.4, 1e-3)
physics.add(post, { collider = "ball" })
about(top(1.2), 1.5 + 0.9, 1e-3)
physics.add(post, { collider = { lab.box(4, 1, { rotation_deg = { 0, 0, 90 } }), lab.ball(1, { offset = { 5, 1 } }) } })
about(top(0), 2, 1e-3)
about(top(5), 2, 1e-3)
post:despawn()
check.same(top(0), nil)

-- A mesh has the gap between two blocks, and a hull bridges it.
local function make(height)
  local towers = mesh.new()
  towers:box(-3, 0, -1, 2, height, 2)
  towers:box(1, 0, -1, 2, height, 2)
  mesh.set("made:towers", towers)
end
make(2)
local towers = scene.spawn { model = "made:towers", scale = { 1, 2, 1 } }
physics.add(towers, { collider = "hull" })
about(top(0), 4, 1e-3)
physics.add(towers, { collider = "mesh" })
check.same(top(0), nil)
about(top(2), 4, 1e-3)
make(1)
about(top(2), 2, 1e-3)
local rock = scene.spawn { model = "slab", position = { 2, 4, 0 } }
physics.add(rock, { body = "dynamic", collider = "hull" })
lab.wait(1.5)
about(rock.y, 2.5, 0.02)

local positions, corners = vitrine.assets.model_triangles("slab")
check.same(#corners, 36)
check.same({ math.min(table.unpack(corners)), math.max(table.unpack(corners)) }, { 1, #positions // 3 })
check.same({ math.abs(positions[1]), math.abs(positions[2]) }, { 1.0, 0.5 })
check.same(vitrine.assets.model_triangles("none"), nil)

lab.reset(true)
local ground = scene.spawn {}
if lab.is_3d then
  -- It rises by 1 a column and 10 a row, so a mix-up of the axes would show.
  local heights = {}
  for at = 0, 14 do heights[at + 1] = at % 5 + at // 5 * 10 end
  vitrine.terrain.create("made:hill", 5, 3, heights, { spacing = 2, center = { 1, -10, 0 }, chunk = 2 })
  physics.add(ground, { collider = { shape = "terrain", terrain = "made:hill" } })
  about(physics.cast(2.5, 50, 0.4, 2.5, -50, 0.4).y, 2.75 + 2, 1e-3)
  check.same(physics.overlapping(2.5, 4.75, 0.4, lab.ball(0.2)), { ground })
  for at = 1, 15 do heights[at] = 11 end
  vitrine.terrain.set_heights("made:hill", 0, 0, 5, 3, heights)
  local can = lab.thing(1.5, 3, { body = "dynamic", collider = { shape = "cylinder", radius = 1, height = 1 } })
  lab.wait(1.5)
  about(can.y, 1.5, 0.02)
  vitrine.terrain.remove("made:hill")
  lab.wait(1)
  assert(can.y < -2)
else
  physics.add(ground, { collider = { "map", { shape = "map", tags = { "wet" }, sensor = true } } })
  check.same(top(3.5), nil)
  map.load("ledge")
  about(top(7.5), -1, 1e-4)
  about(top(0.5), -2, 1e-4)
  about(lab.cast(0.5, 5, 0.5, -5, { sensors = true }).y, -1, 1e-4)
  -- No seam between cells trips a box on ice: the mean friction is 0.25, and v² / (2 f g) is 3.26.
  local sled = lab.thing(1.5, -1.75, { body = "dynamic", collider = lab.box(0.5, 0.5, { friction = 0 }) })
  lab.set_velocity(sled, 4, 0)
  lab.wait(3)
  about(sled.x, 1.5 + 3.26, 0.06)
  map.set(4, 2, nil)
  map.set(5, 2, nil)
  lab.wait(1)
  assert(sled.y < -5)
end
