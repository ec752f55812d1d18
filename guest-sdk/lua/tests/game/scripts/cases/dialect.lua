-- Where the language is not PUC Lua's.
local check = require("check")

for _, name in ipairs { "io", "os", "debug", "package", "load", "loadfile", "dofile", "warn" } do
  check.same(_G[name], nil)
end
check.same(_ENV, nil)
for _, name in ipairs { "pack", "unpack", "packsize", "dump" } do check.same(string[name], nil) end
local limit <const> = 200

-- Nothing shows a collection.
local weak = setmetatable({ {} }, { __mode = "v" })
setmetatable({}, { __gc = function() check.note("collected") end })
for _ = 1, 200 do assert(("x"):rep(100000)) end
check.same({ weak[1], check.notes(), collectgarbage("count") }, { {}, "", 0 })

-- Each coroutine has 200 Lua calls, tail calls included and library calls not.
local function dive(n) if n > 1 then return dive(n - 1) end end
local function dive_through_pcall(n) if n > 1 then assert(pcall(dive_through_pcall, n - 1)) end end
for _, diver in ipairs { dive, dive_through_pcall } do
  check.same(coroutine.resume(coroutine.create(diver), limit), true)
  check.raises("stack overflow", coroutine.wrap(diver), limit + 1)
end

check.raises("bitwise operation on a string", function() return "1" | 2 end)
check.same({ tostring(0 / 0), tostring(-(0 / 0)), "" .. 1e15, "" .. -0.0, "" .. 2 ^ 53 },
  { "nan", "nan", "1e+15", "-0.0", "9.007199254741e+15" })
check.same("a\200" > "a\127" and "Z" < "a", true)

-- The handler runs after unwinding, so it has room even after an overflow.
check.same({ xpcall(dive, function() return dive(150) or "handled" end, 500) }, { false, "handled" })
check.same({ xpcall(math.max, error, 1, 2) }, { true, 2 })

local saved_update = game.update
game.update = function()
  game.update = saved_update
  check.same({ coroutine.running() }, { nil, true })
  check.note("asked")
end
check.tick()
check.same(check.notes(), "asked")
