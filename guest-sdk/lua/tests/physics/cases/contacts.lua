local check, lab, physics = require("check"), require("lab"), vitrine.physics
local about = lab.about

local seen = {}
kinds.told = {
  touch = function(me, other, contact)
    check.note(("%s touches %s"):format(me.id, other.id))
    seen[me] = contact
  end,
  leave = function(me, other) check.note(("%s leaves %s"):format(me.id, other and other.id)) end,
}

local floor = lab.reset()
-- Two colliders of one entity make one contact.
local pair = { lab.ball(0.5, { offset = { -1, 0 } }), lab.ball(0.5, { offset = { 1, 0 } }) }
local bell = lab.thing(0, 5.5, { body = "dynamic", collider = pair }, "told")
local gate = lab.thing(0, 3, { collider = lab.box(4, 0.2, { sensor = true }) }, "told")
local began = 0
for _ = 1, math.floor(2 / engine.dt) do
  check.tick()
  for _, event in ipairs(physics.events()) do
    if event.began and not event.sensor then
      check.same({ event.a, event.b }, { floor, bell })
      about(event.ny, 1, 1e-3)
      began = began + 1
    end
  end
end
check.same(began, 1)
check.same(check.notes(), "2 touches 3, 3 touches 2, 2 leaves 3, 3 leaves 2, 2 touches 1")
check.same({ seen[gate].sensor, seen[gate].speed }, { true })
-- After a fall of 5 its speed is the root of 2 g h.
about(seen[bell].speed, 9.9, 0.25)
about(seen[bell].ny, -1, 1e-3)
about(seen[bell].y, 0, 0.2)
check.same(physics.touching(floor), { bell })

floor:despawn()
check.same(physics.touching(bell), {})
check.tick()
check.same(check.notes(), "2 leaves nil")

-- A sensor notices a character, and a callback may load a scene.
lab.reset()
kinds.exit = { touch = function() scene.load("yard") end }
lab.thing(2, 1, { collider = lab.ball(0.5, { sensor = true }) }, "exit")
local hero = lab.thing(0, 1, { body = "character", collider = lab.ball(0.5) }, "told")
local steps = 0
while not scene.find("crate") do
  lab.walk(hero, 1.5, 0)
  steps = steps + 1
  assert(steps < 100)
  check.tick()
end
about(steps * engine.dt * 1.5, 1, 0.1)
check.same(check.notes(), "")
