-- Saves keep what Lua can tell apart.
local check = require("check")

local kept = { whole = 3, real = 3.0, least = math.mininteger, text = 'é"\\<\n\0', list = { true, { -0.0 } } }
check.same(save.write("slot", kept), true)
check.same(save.read("slot"), { least = kept.least, list = kept.list, real = 3.0, text = kept.text, whole = 3 })
check.same({ save.list(), save.remove("slot"), save.remove("slot"), save.read("slot") },
  { { "case", "slot" }, true, true })

-- Any finite float comes back with its bits.
for _ = 1, 20 do
  local floats = {}
  for i = 1, 200 do
    local exponent = i % 4 == 0 and math.random(-1074, 1023) or math.random(-30, 60)
    floats[i] = (i % 8 == 1 and 1 or math.random() * 2 - 1) * 2.0 ^ (exponent // 2) * 2.0 ^ (exponent - exponent // 2)
  end
  save.write("floats", floats)
  check.same(save.read("floats"), floats)
  check.tick()
end

local function nested(depth) return depth == 1 and {} or { nested(depth - 1) } end
check.same(save.write("deep", nested(64)), true)
check.raises("64 tables deep", save.write, "deep", nested(65))
check.raises("bad save name", save.write, "My Save", {})
check.raises("only string keys", save.write, "slot", { 1, key = 2 })
check.raises("cannot hold a function", save.write, "slot", { print })
check.raises("not finite", save.write, "slot", { 1 / 0 })
check.raises("not UTF-8", save.write, "slot", { "\255" })
check.raises("1 MiB", save.write, "slot", { ("x"):rep(1 << 20) })
