local check, lab, physics = require("check"), require("lab"), vitrine.physics
local about = lab.about

local stale = lab.reset()
scene.load("yard")
assert(not physics.has(stale))
local crate = scene.find("crate")
-- The declarations are there at once.
lab.impulse(crate, 0, 4)
about(select(2, physics.velocity(crate)), 1, 1e-5)
check.same(#physics.joints(scene.find("hook")), 1)
lab.wait(3)
-- Its box fits its model, and the floor's is scaled.
about(crate.y, 0.5, 0.01)
about(scene.find("lamp").y, 4, 0.02)
-- A child's collider is part of its parent's body, though it comes first in the file.
about(scene.find("stool").y, 1.5, 0.01)
check.same(lab.cast(6.8, 5, 6.8, -1).entity, scene.find("foot"))
check.same(lab.cast(6.8, 5, 6.8, -1, { ignore = scene.find("stool") }).entity, scene.find("floor"))

-- Each copy of a prefab is joined within itself.
lab.reset(true)
local low = scene.spawn_prefab("sign", 0, 0, 0)
local high = scene.spawn_prefab("sign", 5, 10, 0)
lab.wait(2)
about(low.board.y, 2.5, 0.02)
about(high.board.y, 12.5, 0.02)

-- So is one that a world places.
world.load("isle")
lab.wait(2)
about(scene.find("place_inn_post").y - scene.find("place_inn_board").y, 1.5, 0.02)
if lab.is_3d then
  for _, ground in ipairs(scene.tagged("ground")) do physics.add(ground, { collider = "mesh" }) end
  about(physics.cast(-2.5, 9, -2.5, -2.5, -9, -2.5).y, world.height(-2.5, -2.5), 1e-3)
end
