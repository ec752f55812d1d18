---@meta
-- Tile maps and streamed worlds.

---@class MapObject
---@field name string
---@field x integer Its first column.
---@field y integer Its first row.
---@field w integer
---@field h integer
---@field tags string[]
---@field props table<string, any>

---The scene's tile map. Columns run along +X and rows along -Y, from 0.
map = {}

---@return string? name Nil if there is no map.
function map.name() end

---Replaces the map with a fresh one from its file, or with none. The entities stay.
---@param name? string
function map.load(name) end

---Those of the map, or of a layer.
---@param layer? string
---@return integer columns, integer rows
function map.size(layer) end

---A cell's width.
---@return number
function map.tile() end

---The top left corner.
---@return number x, number y, number z
function map.origin() end

---The sides of the map, or of one of its objects.
---@param object? string
---@return number left, number bottom, number right, number top
function map.bounds(object) end

---Where a layer lies. An entity at this z is drawn over it, and under the next.
---@param layer string
---@return number
function map.z(layer) end

---The properties of the map, or of a layer.
---@param layer? string
---@return table<string, any>
function map.props(layer) end

---Bottom first. Those without cells come after the others.
---@return string[]
function map.layers() end

---@return string[]
function map.terrains() end

---The cell of a point, which may be off the map. A layer may have a grid of its own.
---@param x number
---@param y number
---@param layer? string
---@return integer column, integer row
function map.cell(x, y, layer) end

---@param column integer
---@param row integer
---@param layer? string
---@return number x, number y
function map.center(column, row, layer) end

---@param column integer
---@param row integer
---@param layer? string
---@return boolean
function map.inside(column, row, layer) end

---The cells on the map that share a side with one: up to 4, or 6 among hexagons.
---@param column integer
---@param row integer
---@return { column: integer, row: integer }[]
function map.neighbours(column, row) end

---A cell's IntGrid value or its tile's id in a layer, by default the first; 0 if it is empty.
---@param column integer
---@param row integer
---@param layer? string
---@return integer
function map.value(column, row, layer) end

---The properties of a cell's tile in a layer, by default the first.
---@param column integer
---@param row integer
---@param layer? string
---@return table<string, any>
function map.tile_props(column, row, layer) end

---A cell's terrain in a layer, by default the first; nil if it is empty or off the map.
---@param column integer
---@param row integer
---@param layer? string
---@return string?
function map.get(column, row, layer) end

---Paints a cell of a layer, by default the first; nil empties it.
---@param column integer
---@param row integer
---@param terrain string?
---@param layer? string
function map.set(column, row, terrain, layer) end

---Whether a cell has a tag, in a layer or else in any.
---@param column integer
---@param row integer
---@param tag string
---@param layer? string
---@return boolean
function map.has(column, row, tag, layer) end

---A cell's tags, sorted, in a layer or else in all.
---@param column integer
---@param row integer
---@param layer? string
---@return string[]
function map.tags(column, row, layer) end

---The objects, or those with a tag, in file order.
---@param tag? string
---@return MapObject[]
function map.objects(tag) end

---@param name string
---@return MapObject?
function map.object(name) end

---The streamed world that stands in for a scene. Its ground is the XZ plane.
world = {}

---@return string? name Nil if there is no world.
function world.name() end

---Replaces the scene with a world, starting at a cell that is (0, 0) by default.
---@param name string
---@param x? integer
---@param z? integer
function world.load(name, x, z) end

---Has the next tick load the chunks around a point. The focus never moves by itself.
---@param x number
---@param y number
---@param z number
function world.focus(x, y, z) end

---The height of the ground, anywhere.
---@param x number
---@param z number
---@return number
function world.height(x, z) end

---The level of the water, or nil on dry ground.
---@param x number
---@param z number
---@return number?
function world.water(x, z) end

---The cell of a point.
---@param x number
---@param z number
---@return integer x, integer z
function world.cell(x, z) end

---@return integer x, integer z
function world.focus_cell() end

---The chunks that are loaded.
---@return { x: integer, z: integer }[]
function world.chunks() end
