-- `table.sort` is stable, and compares in a fixed order.
local check = require("check")

local asked = {}
table.sort({ "e", "d", "c", "b", "a" }, function(right, left)
  asked[#asked + 1] = right .. left
  return right < left
end)
check.same(table.concat(asked, " "), "de bc bd cd ab")

for count = 0, 70 do
  local items = {}
  for place = 1, count do items[place] = { rank = math.random(6), place = place } end
  table.sort(items, function(a, b) return a.rank < b.rank end)
  check.same(#items, count)
  for i = 2, count do
    local a, b = items[i - 1], items[i]
    assert(a.rank < b.rank or a.rank == b.rank and a.place < b.place)
  end
end

-- An order that contradicts itself loses nothing.
local numbers = { 3, 1, 2 }
table.sort(numbers, function() return true end)
table.sort(numbers)
check.same(numbers, { 1, 2, 3 })
check.raises("attempt to compare", table.sort, { 1, "a" })
