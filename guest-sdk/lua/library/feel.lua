---@meta
-- The following camera, particles and easing. A load ends them.

---@class FollowOptions
---@field lag? number The seconds by which it trails a steady mover; by default 0.15.
---@field slack? number[] How far the target may be from the middle, as `{x, y}`.
---@field offset? number[] Added to the target's position.
---@field bounds? number[] The least x and y that it shows, and the greatest; by default the map's.

---From now on, moves the camera toward an entity. Nil leaves it where it is.
---@param target Entity?
---@param options? FollowOptions
function camera.follow(target, options) end

---Shakes the picture.
---@param strength number In units.
---@param seconds? number By default 0.3.
function camera.shake(strength, seconds) end

---@class Entity
local Entity = {}

---Starts the effect `assets/particles/<name>` where it is.
---@param name string
---@param dx? number
---@param dy? number
---@param degrees? number
---@return integer effect
function Entity:emit(name, dx, dy, degrees) end

vitrine.feel = {}

---Starts the effect `assets/particles/<name>` at a point.
---@param name string
---@param x number
---@param y number
---@param z? number By default 50, in front of a 2D scene.
---@param degrees? number
---@return integer effect
function vitrine.feel.emit(name, x, y, z, degrees) end

---As `emit`, in a direction that replaces that of a 3D effect's file.
---@param name string
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@return integer effect
function vitrine.feel.emit_toward(name, x, y, z, dx, dy, dz) end

---Lets an effect make no more particles.
---@param effect integer
function vitrine.feel.stop(effect) end

---The way from one number to another at `t`, which is held between 0 and 1.
---@param curve string `linear`, or such as `in-quad`, `out-back` or `in-out-sine`.
---@param t number
---@param from? number By default 0.
---@param to? number By default 1.
---@return number
function vitrine.feel.ease(curve, t, from, to) end

---In `game.draw`, how far the frame lies from the tick before to this one.
---@return number
function vitrine.feel.between() end
