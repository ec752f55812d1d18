---@meta
-- Assets and terrains that a game makes. Each is named like `my:rock`, and outlives loads.

vitrine.assets = {}

---@class MaterialOptions
---@field albedo? Color
---@field texture? string
---@field shading? "vertex"|"blinn-phong"|"unlit"|"pbr"
---@field alpha? "opaque"|"blend"|"cutout"|"add"
---@field cutoff? number
---@field specular? number
---@field shininess? integer
---@field metallic? number
---@field roughness? number
---@field emission? number
---@field two_sided? boolean
---@field nearest? boolean Keeps texels hard.
---@field on_top? boolean Ignores depth.
---@field grid? integer[] A sprite sheet's columns and rows.

---Makes a material. The defaults are those of a material file.
---@param name string
---@param options? MaterialOptions
function vitrine.assets.set_material(name, options) end

---Makes a texture from its pixels, top row first.
---@param name string
---@param width integer
---@param height integer
---@param pixels Color[]
---@param options? { tiling: boolean?, mipmaps: boolean? }
function vitrine.assets.set_texture(name, width, height, pixels, options) end

---Triangles in one material, as flat lists of numbers.
---@class ModelPart
---@field positions number[] Three for each vertex.
---@field normals? number[] Three for each vertex; without them it is flat shaded.
---@field uvs? number[] Two for each vertex.
---@field colors? number[] Four for each vertex.
---@field indices? integer[] Three vertices for each triangle, counted from 1.
---@field material? string

---Makes a model with normals, UVs or colours of its own. `mesh.remove` releases it.
---@param name string
---@param ... ModelPart
function vitrine.assets.set_model(name, ...) end

---@class ImpostorOptions
---@field material? string
---@field views? integer From 1 to 64; by default 8.
---@field pixels? integer The side of each; by default 128.
---@field pitch? number How far the model's top tips toward the camera, in radians.
---@field light? Light
---@field sky? Sky

---Makes a texture of views round a model, for `vitrine.draw.models`.
---@param name string
---@param model string
---@param options? ImpostorOptions
function vitrine.assets.bake_impostor(name, model, options) end

---@param name string
function vitrine.assets.remove_material(name) end

---@param name string
function vitrine.assets.remove_texture(name) end

---The size of any texture, or nil.
---@param name string
---@return integer? width, integer height
function vitrine.assets.texture_size(name) end

---The bounds of any model, or nil.
---@param name string
---@return number? min_x, number min_y, number min_z, number max_x, number max_y, number max_z
function vitrine.assets.model_bounds(name) end

---The triangles of any model in its rest pose, or nil.
---@param name string
---@return number[]? positions The x, y and z of each vertex.
---@return integer[] corners Three vertices for each triangle, counted from 1.
function vitrine.assets.model_triangles(name) end

---Ground made of a grid of heights. Columns run along +X and rows along +Z, from 0.
vitrine.terrain = {}

---@class TerrainOptions
---@field spacing? number Between samples; by default 1.
---@field center? Vec3
---@field chunk? integer Cells a side, a power of two that divides `columns` - 1 and `rows` - 1; by default 32.
---@field levels? integer Of detail.
---@field detail_distance? number Where the second level starts.

---@param name string
---@param columns integer
---@param rows integer
---@param heights number[] Row by row.
---@param options? TerrainOptions
function vitrine.terrain.create(name, columns, rows, heights, options) end

---@param name string
function vitrine.terrain.remove(name) end

---Changes the options that are given; all are true at first.
---@param name string
---@param options { visible: boolean?, smooth_map: boolean?, smooth_layers: boolean? }
function vitrine.terrain.configure(name, options) end

---Names the texture whose red, green, blue and alpha weigh the four layers.
---@param name string
---@param texture string?
function vitrine.terrain.set_splat_map(name, texture) end

---@param name string
---@param layer integer From 1 to 4.
---@param texture string?
---@param length? number After which the texture repeats; by default 1.
---@param roughness? number By default 1.
function vitrine.terrain.set_layer(name, layer, texture, length, roughness) end

---The heights of an area, row by row.
---@param name string
---@param column integer
---@param row integer
---@param columns integer
---@param rows integer
---@return number[]
function vitrine.terrain.heights(name, column, row, columns, rows) end

---@param name string
---@param column integer
---@param row integer
---@param columns integer
---@param rows integer
---@param heights number[]
---@return integer chunks How many were rebuilt.
function vitrine.terrain.set_heights(name, column, row, columns, rows, heights) end

---@param name string
---@param x number
---@param z number
---@return number y
function vitrine.terrain.height(name, x, z) end

---@param name string
---@param x number
---@param z number
---@return number x, number y, number z
function vitrine.terrain.normal(name, x, z) end

---Where a ray first meets the ground, or nil.
---@param name string
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@param reach? number
---@return number? x, number y, number z
function vitrine.terrain.raycast(name, x, y, z, dx, dy, dz, reach) end

---A chunk's level of detail in this frame. Chunks count from 0, row by row.
---@param name string
---@param chunk integer
---@return integer
function vitrine.terrain.level(name, chunk) end
