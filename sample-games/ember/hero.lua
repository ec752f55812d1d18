-- The hero. Speeds are in pixels a second, and waits in ticks.
local RUN, GRIP, AIR_GRIP = 100, 900, 650
local GRAVITY, JUMP, FASTEST_FALL = 900, 296, 330
-- A jump counts a little after leaving a ledge, and a little before landing.
local GRACE = 6
local play = vitrine.sound.play

local hero = {}
kinds.hero = hero

function hero.init(me)
  me.sprite, me.anim, me.z = "hero", "idle", me.z + 0.02
  me.state = { vx = 0, vy = 0, in_air = 0, since_press = GRACE, hurt = 0, home = me.xy }
  camera.follow(me, { slack = { 6, 20 }, offset = { 24, 12 } })
end

function hero.launch(me, speed, is_jump)
  me.state.vy, me.state.is_jump, me.state.in_air, me.state.since_press = speed, is_jump, GRACE, GRACE
end

function hero.hurt(me)
  if me.state.hurt > 0 or game.state.lit_at then return end
  me.state.hurt, me.anim, game.state.falls = 30, "hurt", game.state.falls + 1
  me:emit("burst")
  camera.shake(5)
  play("hurt")
end

function hero.update(me)
  local s = me.state
  if s.hurt > 0 then
    s.hurt = s.hurt - 1
    if s.hurt == 0 then me.xy, s.vx, s.vy = s.home, 0, 0 end
    return
  end
  local move = game.state.lit_at and 0 or input.axis("move")
  local grip = (s.in_air == 0 and GRIP or AIR_GRIP) * engine.dt
  s.vx = s.vx + math.max(-grip, math.min(grip, move * RUN - s.vx))
  s.since_press = input.pressed("jump") and 0 or s.since_press + 1
  if s.since_press < GRACE and s.in_air < GRACE then
    hero.launch(me, JUMP, true)
    me:emit("dust", 0, -7)
    play("jump", { volume = 0.6 })
  end
  -- Letting go cuts a jump short.
  local weight = s.is_jump and s.vy > 0 and not input.down("jump") and 3 or 1
  local fall = math.max(s.vy - weight * GRAVITY * engine.dt, -FASTEST_FALL)
  local met
  s.vx, s.vy, met = me:slide(s.vx, fall, { drop = input.down("drop") })
  if met.floor and fall < -200 then
    me:emit("dust", 0, -7)
    play("land")
  end
  s.in_air = met.floor and 0 or s.in_air + 1
  me.anim = met.floor and (s.vx == 0 and "idle" or "run") or (s.vy > 0 and "jump" or "fall")
  if move ~= 0 then me.flip_x = move < 0 end
  if engine.tick % 5 == 0 then me:emit("embers", me.flip_x and 8 or -8, 1) end
  if me:touching("hazard") or me.y < select(2, map.bounds()) then hero.hurt(me) end
end

invariant("hero_is_free", function() return not (scene.find("hero") and scene.find("hero"):touching("solid")) end)
