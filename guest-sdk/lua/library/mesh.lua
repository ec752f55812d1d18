---@meta
-- Models that a script builds.

---Flat faces in parts, each of one material. Corners go anticlockwise, as seen from the front.
---@class (exact) Mesh
local Mesh = {}

---Starts a part, in a material or else in the entity's.
---@param material? string
function Mesh:part(material) end

---@param ... number The x, y and z of three corners.
function Mesh:triangle(...) end

---@param ... number The x, y and z of four corners.
function Mesh:quad(...) end

---Adds a box from its least corner.
---@param x number
---@param y number
---@param z number
---@param w number
---@param h number
---@param d number
---@param faces? string Such as `"+y-x"`; by default all six.
function Mesh:box(x, y, z, w, h, d, faces) end

---@return integer count
function Mesh:triangles() end

---Cells that count from 0, each holding 0 for empty or an id up to 255.
---@class (exact) Volume
local Volume = {}

---@return integer x, integer y, integer z
function Volume:size() end

---@param x integer
---@param y integer
---@param z integer
---@return integer id
function Volume:get(x, y, z) end

---@param x integer
---@param y integer
---@param z integer
---@param id integer
function Volume:set(x, y, z, id) end

---Sets every cell between two corners, both included.
---@param x integer
---@param y integer
---@param z integer
---@param x2 integer
---@param y2 integer
---@param z2 integer
---@param id integer
function Volume:fill(x, y, z, x2, y2, z2, id) end

mesh = {}

---@return Mesh
function mesh.new() end

---The faces of a volume that touch emptiness, with a part for each id.
---@param cells Volume
---@param materials? table<integer, string> By id.
---@param size? number A cell's side; by default 1.
---@return Mesh
function mesh.voxels(cells, materials, size) end

---Makes a copy of a mesh a model, whose name has a `:` in it.
---@param name string
---@param shape Mesh
function mesh.set(name, shape) end

---Releases a model that the game made.
---@param name string
function mesh.remove(name) end

volume = {}

---An empty volume of at most 4,194,304 cells.
---@param x integer
---@param y integer
---@param z integer
---@return Volume
function volume.new(x, y, z) end
