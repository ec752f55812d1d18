-- The hero. Speeds are in metres a second.
local RUN, GRIP, AIR_GRIP = 5.5, 40, 18
local GRAVITY, JUMP = 24, 8.2
-- For so many ticks, a jump counts after leaving a ledge, and before landing.
local GRACE = 6
local physics, sound = vitrine.physics, vitrine.sound

-- The model faces +Z, and turns the shorter way round.
local function face(me, x, z)
  local s = me.state
  s.yaw = s.yaw + 0.25 * ((math.deg(math.atan(x, z)) - s.yaw + 180) % 360 - 180)
  me:set_rotation(0, s.yaw, 0)
end

local function steer(me, x, z)
  local s = me.state
  local change = vec2(x, z) * RUN - vec2(s.vx, s.vz)
  local grip = (s.in_air == 0 and GRIP or AIR_GRIP) * engine.dt
  if change:length() > grip then change = change:normalized() * grip end
  s.vx, s.vz = s.vx + change.x, s.vz + change.y
  if x ~= 0 or z ~= 0 then face(me, x, z) end
end

local function move(me, wants_jump)
  local s = me.state
  s.since_press = wants_jump and 0 or s.since_press + 1
  if s.since_press < GRACE and s.in_air < GRACE then
    s.vy, s.in_air, s.since_press = JUMP, GRACE, GRACE
    me:play_once("jump", 0.08)
    sound.play("jump", { at = me })
  end
  local fall = s.vy - GRAVITY * engine.dt
  local _, rise, _, met = physics.walk(me, s.vx, fall, s.vz)
  s.vy, s.in_air = met.floor and 0 or rise, met.floor and 0 or s.in_air + 1
  if met.floor and fall < -5 then
    me:emit("dust")
    sound.play("land", { at = me })
  end
end

local function animate(me)
  local s = me.state
  local effort = vec2(s.vx, s.vz):length() / RUN
  me.anim_speed = 1
  if s.in_air >= GRACE then
    if s.vy < 0 then me:fade_to("fall", 0.25) end
  elseif effort > 0.05 then
    me:fade_to("walk", 0.12)
    me:blend_with("run", math.min(effort * effort, 1))
    me.anim_speed = 0.6 + 0.7 * effort
  else
    me:fade_to(game.state.screen == "won" and "cheer" or "idle", 0.2)
  end
end

local function strike(me)
  local dx, dz = math.sin(math.rad(me.state.yaw)), math.cos(math.rad(me.state.yaw))
  local reach = { shape = "ball", radius = 0.9 }
  for _, it in ipairs(physics.overlapping(me.x + 0.8 * dx, me.y + 0.7, me.z + 0.8 * dz, reach)) do
    if it.kind == "crate" then kinds.crate.hit(it, dx, dz) end
  end
end

-- The swing is a layer on the upper body, so the legs go on running. Its time tells when it hits.
local function swing(me, wants_swing)
  local _, time = me:layer_clip("spine")
  if not time and wants_swing then
    me:play_layer("swing", { node = "spine", fade = 0.06 })
    sound.play("swing", { at = me })
    me.state.has_struck = false
  elseif time and time > 0.1 and time < 0.26 then
    vitrine.feel.emit("glint", scene.find("sword_tip"):world_position())
    if time > 0.16 and not me.state.has_struck then
      me.state.has_struck = true
      strike(me)
    end
  end
end

kinds.hero = {}

function kinds.hero.init(me)
  me.state = { vx = 0, vy = 0, vz = 0, yaw = 0, in_air = 0, since_press = GRACE }
  sound.listener(me)
end

function kinds.hero.update(me)
  -- The press that starts or resumes the game is not the hero's.
  local is_playing = game.state.screen == "playing" and game.state.since > 0
  local x, z = 0, 0
  if is_playing then x, z = camera.relative(input.axis("move_x"), input.axis("move_y")) end
  if game.state.screen == "won" then face(me, camera.relative(0, -1)) end
  steer(me, x, z)
  move(me, is_playing and input.pressed("jump"))
  swing(me, is_playing and input.pressed("swing"))
  animate(me)
  -- Enough crates make a way over the wall, and there is none back.
  if math.max(math.abs(me.x), math.abs(me.z)) > 16 then me:set_position(0, 1, 11) end
end

invariant("hero_is_above_ground", function() return scene.find("hero").y > -0.2 end)
