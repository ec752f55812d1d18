---@meta
-- Rays at the scene's meshes, and a camera that chases an entity in 3D. Angles are in degrees.

---@class SceneHit
---@field x number
---@field y number
---@field z number
---@field distance number
---@field nx number The triangle's normal, on the ray's side.
---@field ny number
---@field nz number
---@field entity? Entity
---@field terrain? string The terrain's name, if it is no entity.

---@class RaycastOptions
---@field reach? number By default it has no end.
---@field tags? Tags What counts, hidden or not; `terrain` picks terrains. By default all that is visible.
---@field ignore? Entity Left out, with its descendants.

---The first triangle of a model or a terrain on a ray, or nil.
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@param options? RaycastOptions
---@return SceneHit?
function scene.raycast(x, y, z, dx, dy, dz, options) end

---@class ChaseOptions
---@field distance? number By default 6.
---@field height? number How far above the entity it looks; by default 1.5.
---@field shoulder? number How far to the entity's right in the picture it looks.
---@field lag? number The seconds by which it trails a steady mover; by default 0.1.
---@field yaw? number By default the camera's.
---@field pitch? number By default the camera's.
---@field min_pitch? number By default -30.
---@field max_pitch? number By default 75.
---@field tags? Tags What is in its way, beside the ground; by default all that is visible.

---From now on, keeps the camera behind an entity and in front of walls. Nil leaves it where it is.
---@param target Entity?
---@param options? ChaseOptions
function camera.chase(target, options) end

---At a yaw of 0 the camera looks along -Z, and at 90 along -X. A positive pitch looks down.
---@return number yaw, number pitch, number distance
function camera.angles() end

---Sets those of a chasing camera that are not nil.
---@param yaw? number
---@param pitch? number
---@param distance? number
function camera.aim(yaw, pitch, distance) end

---Has a chasing camera look further right and further up.
---@param right number
---@param up? number
function camera.turn(right, up) end

---The level direction of a stick, as the camera sees it. It is no longer than 1.
---@param right number
---@param forward number
---@return number x, number z
function camera.relative(right, forward) end
