-- Crates and gems. Their bodies and colliders are in the scene's file.
local physics, sound = vitrine.physics, vitrine.sound

kinds.crate = {}

-- A blow above the middle, so that it tumbles.
function kinds.crate.hit(me, dx, dz)
  physics.impulse(me, 7.5 * dx, 2.5, 7.5 * dz, me.x, me.y + 0.15, me.z)
  vitrine.feel.emit_toward("splinters", me.x - 0.5 * dx, me.y, me.z - 0.5 * dz, -dx, 1.5, -dz)
  sound.play("hit", { at = me, pitch = 0.9 + 0.2 * math.random() })
  camera.shake(0.08, 0.2)
  trace("hit", { crate = me })
end

function kinds.crate.touch(me, other, contact)
  -- Of two crates, only one makes the noise.
  if contact.sensor or contact.speed < 2.5 or other.kind == "crate" and other.id < me.id then return end
  sound.play("knock", { at = me, volume = math.min(contact.speed / 8, 1), pitch = 0.8 + 0.4 * math.random() })
  vitrine.feel.emit("dust", contact.x, contact.y, contact.z)
end

kinds.gem = {}

function kinds.gem.init(me)
  me.state.highest = me.y
  sound.loop("hum", { at = me, near = 1.5, far = 8 })
end

-- It floats above whatever is below it, so it sinks when its stack falls.
function kinds.gem.update(me)
  local below = physics.cast(me.x, me.state.highest, me.z, me.x, -1, me.z, { ignore = scene.find("hero") })
  local height = math.min((below and below.y or 0) + 0.8, me.state.highest) + 0.1 * math.sin(scene.clock() / 20)
  me.y = me.y + 0.04 * (height - me.y)
  me:set_rotation(0, 2 * scene.clock(), 0)
  if scene.clock() % 12 == 0 then me:emit("twinkle") end
end

function kinds.gem.touch(me, other)
  if other.kind ~= "hero" then return end
  game.state.gems = game.state.gems + 1
  trace("gem", { name = me.name })
  sound.play("gem")
  me:emit("burst")
  me:despawn()
end
