-- Tables agree with a plain model of the list and the row, through any edits and collections.
local check = require("check")

local function model_set(model, key, value)
  local list, row = model.list, model.row
  local function slot_of(wanted)
    for _, slot in ipairs(row) do
      if slot.key == wanted then return slot end
    end
  end
  if math.type(key) == "integer" and key >= 1 and key <= #list then
    list[key].value = value
    while #list > 0 and list[#list].value == nil do list[#list] = nil end
  elseif key == #list + 1 and value ~= nil then
    list[key] = { key = key, value = value }
    local slot = slot_of(#list + 1)
    while slot and slot.value ~= nil do
      list[#list + 1] = { key = slot.key, value = slot.value }
      slot.value = nil
      slot = slot_of(#list + 1)
    end
  elseif slot_of(key) then
    slot_of(key).value = value
  elseif value ~= nil then
    local filled = {}
    for _, slot in ipairs(row) do
      if slot.value ~= nil then filled[#filled + 1] = slot end
    end
    if #row >= 8 and #filled < #row // 2 then model.row = filled end
    table.insert(model.row, { key = key, value = value })
  end
end

local function check_agrees(real, model)
  local key, value
  for _, part in ipairs { model.list, model.row } do
    for _, entry in ipairs(part) do
      if entry.value ~= nil then
        key, value = next(real, key)
        assert(key == entry.key and value == entry.value and real[key] == value)
      end
    end
  end
  assert(next(real, key) == nil and #real == #model.list)
end

local objects = { {}, {}, print, true, false, 0.5, 0, -1 }
local function any_key()
  local sort = math.random(4)
  if sort <= 2 then return math.random(14) end
  if sort == 3 then return objects[math.random(#objects)] end
  -- Made afresh, so that only the table keeps one alive. Some are too long to be interned.
  return ("k"):rep(math.random(2) == 1 and 2 or 50) .. math.random(8)
end

local setters = {
  function(real, key, value) real[key] = value end,
  rawset,
  function(real, key, value) setmetatable({}, { __newindex = real })[key] = value end,
  function(real, key, value) real[math.type(key) == "integer" and key + 0.0 or key] = value end,
}

for _ = 1, 60 do
  local real, model = {}, { list = {}, row = {} }
  -- It fills and empties by turns. Short turns keep the row near the length at which it is compacted.
  local turn = math.random(3, 50)
  for step = 1, 300 do
    local key = any_key()
    local value = math.random() < (step // turn % 2 == 0 and 0.8 or 0.1) and { step } or nil
    setters[math.random(#setters)](real, key, value)
    model_set(model, key, value)
    check_agrees(real, model)
  end
  -- A traversal may clear what it visits, and still sees every key once.
  local count = 0
  for _ in pairs(real) do count = count + 1 end
  for key in pairs(real) do
    real[key] = nil
    count = count - 1
  end
  check.same({ count, #real, (next(real)) }, { 0, 0 })
  check.tick()
end

-- A cleared key returns to its slot, unless a row of at least 8 has been compacted since.
for length, expected in pairs { [7] = "a", [8] = "new" } do
  local row = {}
  for letter in ("abcdefgh"):sub(1, length):gmatch(".") do row[letter] = 1 end
  for letter in pairs(row) do row[letter] = nil end
  row.new = 1
  row.a = 1
  check.same((next(row)), expected)
end

check.same(#{ 1, nil, 3 }, 1)
check.same(#{ nil, 2 }, 0)
check.same(#{ [2] = "b", "a" }, 2)
check.same(#{ table.unpack({ 1, 2, nil, 4 }, 1, 4) }, 2)
check.same(#{ ("x"):rep(120):byte(1, -1) }, 120)
check.raises("index is NaN", function() objects[0 / 0] = 1 end)
check.raises("invalid key to 'next'", next, {}, "absent")

-- `ipairs` stops at a hole, unless `__index` fills it.
local holed = { "a", "b", "c" }
holed[2] = nil
local function items()
  local seen = ""
  for index, item, extra in ipairs(holed) do seen = seen .. index .. item .. tostring(extra) end
  for index, item in ipairs(holed) do seen = seen .. index .. item end
  return seen
end
check.same(items(), "1anil1a")
setmetatable(holed, { __index = { [2] = "x" } })
check.same(items(), "1anil2xnil3cnil1a2x3c")
