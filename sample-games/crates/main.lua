-- Crates: knock the stacks down, and gather the gems that float above them.
require("hero")
require("things")

local GEMS = 5
local CREAM, GOLD, NIGHT = "#fff4dc", "#ffd25a", "#1c1428c0"
local sound, ease = vitrine.sound, vitrine.feel.ease
local run = { screen = "title", since = 0, gems = 0, ticks = 0, best = save.read("best") }
game.state = run

local function show(screen)
  run.screen, run.since = screen, 0
  scene.pause(screen == "paused")
  input.capture_pointer(screen == "playing")
end

local function start()
  run.gems, run.ticks = 0, 0
  scene.load("main")
  camera.chase(scene.find("hero"), { distance = 5.5, height = 1.5, yaw = 0, pitch = 10, tags = "level" })
  show("playing")
end

local function win()
  if not run.best or run.ticks < run.best.ticks then
    run.best = { ticks = run.ticks }
    save.write("best", run.best)
  end
  trace("won", { ticks = run.ticks })
  sound.play("win")
  scene.find("hero"):emit("confetti", 0, 1)
  show("won")
end

local function look()
  local right, down = input.motion()
  camera.turn(right * 0.15, -down * 0.15)
  camera.turn(input.axis("look_x") * 170 * engine.dt, input.axis("look_y") * 110 * engine.dt)
end

function game.update()
  run.since = run.since + 1
  if run.screen == "playing" then
    run.ticks = run.ticks + 1
    look()
    if run.gems == GEMS then return win() end
    if input.pressed("pause") then show("paused") end
  elseif run.screen == "paused" then
    if input.pressed("pause") or input.pressed("swing") then return show("playing") end
    if input.pressed("jump") then start() end
  elseif run.screen == "won" then
    camera.turn(20 * engine.dt)
    -- The wait keeps a last jump from skipping the result.
    if run.since > 60 and input.pressed("jump") then start() end
  elseif input.pressed("jump") or input.pressed("swing") then
    start()
  end
end

local function clock(ticks) return ("%d:%04.1f"):format(ticks // 3600, ticks % 3600 // 6 / 10) end

-- The HUD is laid out for 960 by 540, and grows with the frame.
local function write(x, y, text, size, color)
  local across, down = engine.width / 960, engine.height / 540
  hud.text(x * across, y * down, text, { font = "sans", size = size * down, color = color or CREAM, align = "center" })
end

local function shade(x, y, w, h)
  local across, down = engine.width / 960, engine.height / 540
  hud.rect(x * across, y * down, w * across, h * down, NIGHT)
end

local function panel(heading, line, prompt)
  local x = ease("out-back", run.since / 25, 1160, 740)
  shade(x - 195, 355, 390, 160)
  write(x, 366, heading, 60, GOLD)
  write(x, 440, line, 19)
  write(x, 474, prompt, 24, GOLD)
end

function game.draw()
  if run.screen == "title" then
    return panel("Crates", "Topple the stacks. Gather five gems.", "Jump to start")
  end
  local size = engine.height / 12
  for gem = 1, GEMS do
    local color = gem <= run.gems and "#ffffff" or NIGHT
    hud.sprite("gem", (gem - 0.7) * size, 0.3 * size, { w = size, h = size, color = color })
  end
  shade(835, 15, 110, 42)
  write(890, 20, clock(run.ticks), 28)
  if run.screen == "won" then
    panel("Well done!", ("Time %s      Best %s"):format(clock(run.ticks), clock(run.best.ticks)), "Jump to play again")
  elseif run.screen == "paused" then
    panel("Paused", "Swing to go on", "Jump to start again")
  elseif run.ticks < 300 then
    shade(170, 490, 620, 36)
    write(480, 497, "WASD or a stick runs      Space or A jumps      A click or X swings", 19)
  end
end
