-- A leaning tower of 500 boxes falls down. The goldens pin it, and `./dev bench physics` times it.
local COLUMNS, ROWS, STOREYS = 5, 5, 20
local TINTS = { "#d9a05b", "#c4703f", "#e8d3a2" }

function game.init()
  for index = 0, COLUMNS * ROWS * STOREYS - 1 do
    local column, row, storey = index % COLUMNS, index // COLUMNS % ROWS, index // (COLUMNS * ROWS)
    local x = column * 0.55 + storey * 0.2
    local z = row * 0.55 + storey % 2 * 0.2
    local box = scene.spawn { name = "box" .. index + 1, model = "box", position = { x, 0.25 + storey * 0.5, z } }
    box.tint = TINTS[storey % #TINTS + 1]
    vitrine.physics.add(box, { body = "dynamic" })
  end
end

function game.update()
  if not input.pressed("a") then return end
  scene.load("main")
  game.init()
end
