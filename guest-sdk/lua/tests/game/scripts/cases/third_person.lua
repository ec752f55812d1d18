-- Rays at the scene, the chasing camera and placed sounds.
local check = require("check")

local hero = scene.spawn { model = "vitrine:quad" }
local wall = scene.spawn { model = "vitrine:quad", position = { 0, 0, 3 }, scale = { 9, 9, 1 }, tags = { "wall" } }
local hit = assert(scene.raycast(0.25, 0, -2, 0, 0, 5, { ignore = hero, reach = math.huge }))
check.same({ hit.x, hit.y, hit.z, hit.distance, hit.nx, hit.ny, hit.nz }, { 0.25, 0.0, 3.0, 5.0, 0.0, 0.0, -1.0 })
assert(hit.entity == wall and not hit.terrain)
assert(scene.raycast(0, 0, -2, 0, 0, 1).entity == hero)
check.same(scene.raycast(0, 0, -2, 0, 0, 1, { tags = "wall", reach = 4 }), nil)
wall.z = 4
check.same(scene.raycast(0, 0, -2, 0, 0, 1, { tags = { "wall" } }).distance, 6.0)
check.raises("ignore must be an entity", scene.raycast, 0, 0, 0, 0, 0, 1, { ignore = 1 })

vitrine.terrain.create("my:floor", 3, 3, { 0, 0, 0, 0, 0, 0, 0, 0, 0 }, { chunk = 2, center = { 0, -20, 0 } })
hit = assert(scene.raycast(0, -10, 0.5, 0, -1, 0))
check.same({ hit.terrain, hit.distance, hit.entity }, { "my:floor", 10.0 })

camera.chase(hero, { distance = 8, height = 1, shoulder = 0.5, max_pitch = 50 })
check.tick()
check.same(camera.get().target, { 0.5, 1.0, 0.0 })
check.near(camera.get().position[3], 4 - 0.125)
camera.turn(90, -70)
check.same({ camera.angles() }, { -90.0, 50.0, 8.0 })
local x, z = camera.relative(0.25, 0.5)
check.near(x, 0.5)
check.near(z, 0.25)
camera.aim(nil, 10, 3)
check.same({ camera.angles() }, { -90.0, 10.0, 3.0 })
camera.chase(hero, { yaw = 170, pitch = 0, lag = 0 })
check.same({ camera.angles() }, { 170.0, 0.0, 6.0 })
camera.chase(nil)
check.tick()
check.same(camera.get().target, { 0.5, 1.0, 0.0 })

local voice = vitrine.sound.loop("hum", { at = hero, far = 3 })
check.same(vitrine.sound.play("hum", { at = { 1, 2, 3 }, near = 80 }), voice + 1)
vitrine.sound.set(voice, { at = wall })
vitrine.sound.listener(hero)
check.raises("at", vitrine.sound.play, "hum", { at = "hero" })
