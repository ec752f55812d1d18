---@meta
-- Movement in the XY plane. `tags` picks whatever has one of them.

---@alias Tags string|string[]

---@class SlideOptions
---@field tags? Tags What stops it; by default `solid` and `one-way`.
---@field steepest? number The greatest rise over run of a floor; by default 1.2.
---@field drop? boolean Whether it falls through what is one-way.
---@field top_down? boolean Whether it slides along every side alike.

---@class Contacts
---@field floor boolean It ends on a floor.
---@field ceiling boolean It met a ceiling.
---@field left boolean It met a wall on its left.
---@field right boolean It met one on its right.
---@field stuck boolean It is in a solid with no short way out.
---@field nx number The normal of the floor, or else of the last side that it met.
---@field ny number
---@field ground? Entity The entity that it stands on.
---@field obstacle? Entity The entity that it ran into.

---@class RayHit
---@field x number
---@field y number
---@field distance number
---@field nx number The normal; zero if the ray begins inside.
---@field ny number
---@field entity? Entity
---@field column? integer
---@field row? integer

---@class Entity
local Entity = {}

---Moves it for one tick at a velocity, sliding along what it meets, and tags it `mover`.
---@param vx number
---@param vy number
---@param options? SlideOptions
---@return number vx, number vy, Contacts contacts
function Entity:slide(vx, vy, options) end

---Moves a platform to a position, with each `mover` that stands on it or is in its way.
---@param x number
---@param y number
---@param tags? Tags What stops those.
---@return Entity[] crushed
function Entity:carry(x, y, tags) end

---As `scene.query`, for its own box as it is now, and without itself.
---@param tags? Tags
---@return Entity[]? entities, { column: integer, row: integer }[]? cells
function Entity:touching(tags) end

---What overlaps the rectangle between two corners, or nil. With no tags, everything counts.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param tags? Tags
---@return Entity[]? entities, { column: integer, row: integer }[]? cells
function scene.query(x1, y1, x2, y2, tags) end

---The first thing on the line between two points, or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? { tags?: Tags, ignore?: Entity }
---@return RayHit?
function scene.cast(x1, y1, x2, y2, options) end

---The centres of the cells on a shortest way around what is `solid`, without the first; or nil.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? { tags?: Tags, diagonal?: boolean }
---@return Vec2[]?
function map.path(x1, y1, x2, y2, options) end
