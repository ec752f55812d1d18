-- What the levels hold. Each is an object in Tiled, whose class names its kind.
local play = vitrine.sound.play

-- A kind that shows the sprite of its name, and has `meet` called while the hero touches it.
local function thing(name, anim, meet)
  kinds[name] = {
    init = function(me) me.sprite, me.anim = name, anim end,
    update = function(me)
      local heroes = me:touching("hero")
      if heroes then meet(me, heroes[1]) end
    end,
  }
end

local function light(me, height, sound)
  me.anim = "lit"
  me:emit("sparkle", 0, height)
  me:emit("glow", 0, height)
  play(sound)
end

thing("spark", "spin", function(me)
  game.state.sparks = game.state.sparks + 1
  me:emit("sparkle")
  me:despawn()
  play("spark", { volume = 0.7, pitch = 1 + game.state.sparks % 4 / 16 })
end)

thing("spring", "rest", function(me, hero)
  if hero.state.vy >= 0 or hero.y > me.y + 8 then return end
  kinds.hero.launch(hero, 430)
  me:play("bounce")
  play("spring")
end)

thing("lantern", "cold", function(me, hero)
  hero.state.home = me.xy - vec2(0, 9)
  if me.anim == "cold" then light(me, 8, "lantern") end
end)

thing("beacon", "cold", function(me)
  if me.anim == "lit" then return end
  game.state.lit_at = game.state.since
  light(me, 10, "win")
  camera.shake(3, 0.6)
  trace("beacon", { level = game.state.level })
end)

kinds.beetle = {
  init = function(me) me.sprite, me.anim, me.hitbox, me.state.way = "beetle", "walk", { -6, -8, 6, 1 }, -1 end,
  update = function(me)
    if me.anim ~= "walk" then return end
    local _, _, met = me:slide(24 * me.state.way, -200)
    local ahead = me.x + 7 * me.state.way
    if met.left or met.right or not scene.cast(ahead, me.y, ahead, me.y - 24) then me.state.way = -me.state.way end
    me.flip_x = me.state.way < 0
    local hero = (me:touching("hero") or {})[1]
    if not hero then return end
    if hero.state.vy >= 0 then return kinds.hero.hurt(hero) end
    kinds.hero.launch(hero, 280, true)
    me.anim = "squashed"
    me:emit("dust", 0, -6)
    camera.shake(2, 0.15)
    play("stomp")
  end,
}

kinds.lift = {
  init = function(me)
    me.sprite, me.state.home, me.state.ticks = "lift", me.xy, 0
    me:add_tag("one-way")
  end,
  update = function(me)
    me.state.ticks = me.state.ticks + 1
    local share = vitrine.feel.ease("in-out-sine", 1 - math.abs(me.state.ticks / 30 / me.props.seconds % 2 - 1))
    me:carry(me.state.home.x + me.props.dx * share, me.state.home.y + me.props.dy * share)
  end,
}
