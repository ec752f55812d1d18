-- What the cases assert with.
local check = { tick = coroutine.yield }

local notes = {}

-- Tells 1 from 1.0 and 0.0 from -0.0, and shows a table's keys in their order.
local function show(value)
  if math.type(value) == "float" then return ("%a"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = show(key) .. "=" .. show(item) end
  return "{" .. table.concat(parts, ", ") .. "}"
end

function check.same(actual, expected)
  if show(actual) ~= show(expected) then error(("expected %s, got %s"):format(show(expected), show(actual)), 2) end
end

function check.near(actual, expected)
  if math.abs(actual - expected) < 1e-4 then return end
  error(("expected about %s, got %s"):format(expected, actual), 2)
end

function check.raises(words, action, ...)
  local ok, message = pcall(action, ...)
  if ok then error("expected an error with " .. words, 2) end
  if not tostring(message):find(words, 1, true) then error(("expected %q in %q"):format(words, message), 2) end
end

function check.note(text) notes[#notes + 1] = text end

-- The notes since the last call.
function check.notes()
  local joined = table.concat(notes, ", ")
  notes = {}
  return joined
end

return check
