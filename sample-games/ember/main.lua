-- Ember: carry the flame through three levels, and light the beacon at the end of each.
require("hero")
require("things")

local LEVELS = 3
local CREAM, GOLD, NIGHT = "#fff4dc", "#ffe27a", "#1a1226"
local sound, ease = vitrine.sound, vitrine.feel.ease
local run = { screen = "title", since = 0, best = save.read("best") }
game.state = run

local function show(screen, level)
  run.screen, run.level, run.since, run.lit_at = screen, level, 0, nil
  scene.load(level and "level" .. level or "title")
  vitrine.run.set_title(level and "Ember: " .. map.props().title or "Ember")
end

function game.update()
  run.since = run.since + 1
  sound.music(run.level and "journey" or "theme", { volume = scene.paused() and 0.2 or 0.7 })
  if run.screen == "level" then
    if input.pressed("pause") then scene.pause(not scene.paused()) end
    if not scene.paused() and not run.lit_at then run.ticks = run.ticks + 1 end
    if not run.lit_at or run.since < run.lit_at + 100 then return end
    if run.level < LEVELS then return show("level", run.level + 1) end
    show((not run.best or run.ticks < run.best.ticks) and "record" or "end")
  elseif run.screen == "record" then
    local done
    run.name, done = input.edit(run.name, 12)
    if not done then return end
    run.screen, run.best = "end", { name = run.name, ticks = run.ticks }
    save.write("best", run.best)
  elseif input.pressed("jump") then
    sound.play("select")
    run.ticks, run.sparks, run.falls, run.name = 0, 0, 0, ""
    show("level", 1)
  end
end

local function clock(ticks) return ("%d:%05.2f"):format(ticks // 3600, ticks % 3600 / 60) end

local function write(x, y, text, color, size, align)
  for lift, shade in ipairs { NIGHT, color or CREAM } do
    hud.text(x, y + 2 - lift, text, { font = "pixel", size = size or 8, color = shade, align = align or "center" })
  end
end

local function veil(alpha) hud.rect(0, 0, engine.width, engine.height, { 0.1, 0.07, 0.15, alpha }) end

function game.draw()
  local blink = run.since % 60 < 40
  if run.screen == "title" then
    hud.sprite("logo", 74, ease("out-bounce", run.since / 60, -52, 18))
  elseif run.screen == "level" then
    hud.sprite("spark", 2, 2, { anim = "spin" })
    write(20, 5, run.sparks, GOLD, 8, "left")
    write(314, 5, clock(run.ticks), CREAM, 8, "right")
    write(160, ease("in-back", (run.since - 100) / 30, 28, -24), map.props().title, CREAM, 16)
    if scene.paused() then
      veil(0.6)
      write(160, 78, "Paused", GOLD, 16)
    end
  else
    veil(0.6)
    write(160, 30, "The beacons are lit!", GOLD, 16)
    write(160, 60, ("Time %s     Sparks %d     Falls %d"):format(clock(run.ticks), run.sparks, run.falls))
  end
  if run.screen == "record" then
    write(160, 82, "A best time! Type your name, then press Enter.")
    write(160, 98, run.name .. (blink and "_" or " "), GOLD, 16)
  elseif not run.level then
    if blink then write(160, 86, "Jump to start", CREAM, 16) end
    if run.best then write(160, 164, ("Best %s  %s"):format(clock(run.best.ticks), run.best.name), GOLD) end
  end
  veil(math.max(ease("linear", run.since / 20, 1, 0), ease("linear", (run.since - (run.lit_at or 1e9) - 80) / 20)))
end
