-- The parts of `hud` that only compute, and the camera.
local check = require("check")

check.same({ hud.text_width("né\n€uro", 3), hud.text_width(12.5), hud.text_width("\255") }, { 96, 32, 8 })
check.same({ hud.wrap("a  bb cccccccc d\n\ne", 40) }, { "a bb\nccccc\nccc d\n\ne", 5 })
check.same({ hud.wrap("éé", 1, 2) }, { "é\né", 2 })
check.same({ hud.measure("abc", { size = 16 }) }, { 48.0, 16.0, 1 })
check.same({ hud.measure("a\nb", { font = "sans", shaped = false }) }, { 8.0, 16.0, 2 })
check.raises("only in game.draw", hud.measure, "abc", { font = "sans" })
check.raises("only in game.draw", hud.measure, "abc", { width = 16 })
check.raises("use one of left, center", hud.measure, "abc", { align = "centre" })
check.raises("width must be from 0 to 1000000", hud.measure, "abc", { width = -1 })
check.raises("works only in game.draw", hud.rect, 0, 0, 1, 1)

-- The field of view and the size are both kept.
camera.set { fov = 30 }
camera.set { ortho = false, near = 1 }
local now = camera.get()
check.same({ now.fov, now.size, now.ortho, now.near, now.position }, { 30.0, 12.0, false, 1.0, { 0.0, 0.0, 10.0 } })

-- This view is 8 by 6 units, on 320 by 240 pixels.
camera.follow2d(1, 2, 6)
local x, y = camera.project(3, 2, 0)
check.near(x, 240)
check.near(y, 120)
check.near(camera.ray(0, 0), -3)
check.same({ camera.sees(6, 2, 0), camera.sees(6, 2, 0, 2) }, { false, true })
camera.orbit(0, 0, 0, math.pi / 2, 0, 5)
check.near(camera.get().position[1], 5)

vitrine.view.set_light { color = 0xff0000 }
check.same(vitrine.view.light().color, { 1.0, 0.0, 0.0, 1.0 })
check.near(vitrine.view.linear({ 0.5, 0.5, 0.5 })[1], 0.21404)
check.raises("bad colour red", vitrine.view.set_background, "red")
check.raises('unknown button "start"', input.down, "start")
