-- A coroutine yields through the library. Each wait here is a tick, so snapshots fall inside them.
local check = require("check")

local function slowly(...)
  check.tick()
  return ...
end

local numbers = { 4, 2, 3, 1 }
table.sort(numbers, function(a, b) return slowly(a < b) end)
check.same(numbers, { 1, 2, 3, 4 })

local function swap(key, value) return slowly(key ~= "b" and value .. key or nil) end
check.same({ ("a=1 b=2 c=3 d=4"):gsub("(%a)=(%d)", swap, 3) }, { "1a b=2 3c d=4", 3 })
check.same({ ("ab"):gsub("()", slowly) }, { "1a2b3", 3 })
check.same(tostring(setmetatable({}, { __tostring = function() return slowly("late") end })), "late")
check.same({ pcall(slowly, 1, 2) }, { true, 1, 2 })
check.same({ xpcall(function() error(slowly("oops"), 0) end, slowly) }, { false, "oops" })
for key in pairs(setmetatable({}, { __pairs = function() return slowly(next, { only = 1 }) end })) do
  check.same(key, "only")
end
