-- Random numbers, and the results that must be exact.
local check = require("check")

math.randomseed(1)
check.same({ math.random(6), math.random(6), math.random(6), math.random(6) }, { 6, 3, 5, 4 })
check.same({ math.randomseed(1) }, {})
check.same({ math.random(-7, 7), math.random(-7, 7), math.random(-7, 7) }, { -2, 3, -3 })

local function draws_after(seed, action)
  math.randomseed(seed)
  if action then action() end
  return math.random(0)
end
check.same(draws_after(1.0), draws_after(0x3ff0000000000000))
check.same(draws_after(nil), draws_after(0))
-- Even a range of one number takes a draw.
check.same(draws_after(5, function() math.random(3, 3) end), draws_after(5, math.random))
local first = draws_after(9)
math.randomseed(9)
check.same(math.random(), (first >> 11) * 2.0 ^ -53)
check.raises("interval is empty", math.random, 2, 1)

check.same({ math.log(8, 2), math.log(1000, 10), math.log(1 / 9, 3) }, { 3.0, 3.0, -2.0 })
check.same({ math.log(1), math.exp(0), math.sin(0), math.cos(0), math.log(0) }, { 0.0, 1.0, 0.0, 1.0, -1 / 0 })
check.same({ math.atan(0, -1), math.atan(-0.0, -1), math.atan(1, -0.0) }, { math.pi, -math.pi, math.pi / 2 })
local x = 1.1
check.same({ x ^ 5, x ^ -2, x ^ 0.5 }, { x * (x * x * (x * x)), 1 / (x * x), math.sqrt(x) })
check.same(x ^ 1.5, math.exp(1.5 * math.log(x)))
check.same((-x) ^ 1025, -math.exp(1025 * math.log(x)))
check.same({ 0 ^ -1, (0 / 0) ^ 0, tostring((-x) ^ 0.3) }, { 1 / 0, 1.0, "nan" })
