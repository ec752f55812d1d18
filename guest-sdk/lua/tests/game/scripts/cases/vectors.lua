-- The type `vec2`.
local check = require("check")
local same = check.same

local v = vec2(3, 4)
same({ v:unpack() }, { 3.0, 4.0 })
same({ v + v, v - { 1, 1 }, -v, 2 * v, v * v, v / 2 }, {
  vec2(6, 8), vec2(2, 3), vec2(-3, -4), vec2(6, 8), vec2(9, 16), vec2(1.5, 2),
})
same({ v:length(), v:dot { 1, 2 }, v:distance(vec2(3, 0)) }, { 5.0, 11.0, 4.0 })
same({ v:normalized(), vec2():normalized(), v:lerp({ 5, 0 }, 0.5) }, { vec2(0.6, 0.8), vec2(0, 0), vec2(4, 2) })
check.near(vec2(0, 2):angle(), math.pi / 2)
check.near(v:rotated(math.pi / 2):distance { -4, 3 }, 0)
same({ v == vec2(v), v == vec2(3, 5), rawequal(v, vec2(v)), tostring(v) }, { true, false, false, "vec2(3.0, 4.0)" })
check.raises("vec2 expected", function() return v + 1 end)

save.write("place", v)
same(vec2(save.read("place")), v)
