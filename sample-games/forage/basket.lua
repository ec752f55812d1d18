-- What the walker has picked. A world keeps nothing of a chunk that unloads, but gives its entities
-- the same names when it returns, so the names are all that must be remembered.
local basket = {}

local SAVE = "basket"
-- Beyond this many, the oldest picks grow back, which keeps the save small.
local MOST_REMEMBERED = 2000

local kept = save.read(SAVE) or { count = 0, names = {} }
local is_picked = {}
for _, name in ipairs(kept.names) do is_picked[name] = true end

---@return integer
function basket.count() return kept.count end

---@param name string
---@return boolean
function basket.has(name) return is_picked[name] == true end

---Where the walker stood at the last pick, and starts the next visit.
---@return { x: number, z: number }?
function basket.last_place() return kept.place end

---@param mushroom Entity
---@param walker Entity
function basket.add(mushroom, walker)
  kept.count = kept.count + 1
  kept.place = { x = walker.x, z = walker.z }
  table.insert(kept.names, mushroom.name)
  is_picked[mushroom.name] = true
  if #kept.names > MOST_REMEMBERED then is_picked[table.remove(kept.names, 1)] = nil end
  save.write(SAVE, kept)
end

return basket
