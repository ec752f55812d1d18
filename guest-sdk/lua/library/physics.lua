---@meta
-- Rigid bodies. In 2D, leave out each z, and a spin is one number. Angles are in degrees.

---@alias BodyType "dynamic"|"kinematic"|"character"|"fixed"
---@alias ShapeName "box"|"ball"|"capsule"|"cylinder"|"hull"|"mesh"|"terrain"|"map"

---@class Body
---@field type BodyType
---@field mass? number By default 1.
---@field velocity? number[] Its first velocity.
---@field gravity_scale? number
---@field damping? number How quickly it slows, in shares a second.
---@field spin_damping? number
---@field upright? boolean Contacts do not turn it.
---@field fast? boolean It does not pass through other moving bodies at high speed.
---@field steepest? number A character's steepest floor; by default 46.
---@field step? number The highest step that it climbs; by default a fifth of its height.
---@field snap? number How far down it follows the ground; by default its step.
---@field push? number The greatest force with which it pushes dynamic bodies.

---A size that is left out is fitted to the entity.
---@class Collider
---@field shape ShapeName
---@field size? number[]
---@field radius? number
---@field height? number
---@field model? string For a hull or a mesh; by default the entity's own.
---@field terrain? string
---@field tags? string[] The map's cells and objects that count; by default `solid`.
---@field offset? number[]
---@field rotation_deg? number[]
---@field friction? number By default 0.5.
---@field bounce? number From 0 to 1.
---@field sensor? boolean It stops nothing, and reports what enters and leaves it.
---@field group? integer From 1 to 32.
---@field ignores? integer[] The groups that it passes through.

---@class Joint
---@field type "fixed"|"ball"|"hinge"|"slider"|"rope"|"spring"
---@field anchor? number[] In the entity's own space.
---@field axis? number[] Likewise; by default Y.
---@field limits? number[] The least and the most, counted from the start.
---@field speed? number That of its motor.
---@field force? number The most that the motor exerts.
---@field to_anchor? number[] The far end of a rope or a spring, in the other's space or the world's.
---@field length? number By default the distance between the anchors.
---@field stiffness? number
---@field damping? number
---@field collide? boolean Whether the two bodies still collide.

---@class Contact
---@field a Entity? Nil if it is gone. In a kind's callback, the kind's own entity.
---@field b Entity?
---@field began boolean
---@field sensor boolean
---@field x number? Where solids met.
---@field y number?
---@field z number?
---@field nx number? From `a` toward `b`.
---@field ny number?
---@field nz number?
---@field speed number? How fast they met.

---@class Walked
---@field floor boolean
---@field ceiling boolean
---@field wall boolean
---@field nx number The last contact's normal.
---@field ny number
---@field nz number
---@field ground Entity?
---@field obstacle Entity?

---@class BodyHit
---@field entity Entity
---@field x number
---@field y number
---@field z number
---@field nx number
---@field ny number
---@field nz number
---@field distance number

---@class BodyFilter
---@field ignore? Entity
---@field groups? integer[] The only ones to look at.
---@field sensors? boolean Whether those count.

---@class BodyCastOptions: BodyFilter
---@field shape? Collider Is swept in place of a ray.

---For a game whose manifest has `"physics": "3d"` or `"2d"`.
vitrine.physics = {}

---Gives an entity a body or colliders, in place of those that it has.
---@param entity Entity
---@param declaration { body?: BodyType|Body, collider?: ShapeName|Collider|(ShapeName|Collider)[] }
function vitrine.physics.add(entity, declaration) end

---Removes its body, colliders and joints.
---@param entity Entity
function vitrine.physics.remove(entity) end

---Whether it is alive, and has a body or a collider.
---@param entity Entity
---@return boolean
function vitrine.physics.has(entity) end

---In units a second.
---@param entity Entity
---@return number x, number y, number z
function vitrine.physics.velocity(entity) end

---Sets a dynamic body's velocity.
---@param entity Entity
---@param x number
---@param y number
---@param z? number
function vitrine.physics.set_velocity(entity, x, y, z) end

---In degrees a second about each axis.
---@param entity Entity
---@return number x, number y, number z
function vitrine.physics.spin(entity) end

---Sets a dynamic body's spin.
---@param entity Entity
---@param x number
---@param y? number
---@param z? number
function vitrine.physics.set_spin(entity, x, y, z) end

---Adds mass times velocity to a dynamic body, at its centre or at a point in the world.
---@param entity Entity
---@param x number
---@param y number
---@param ... number Its z, and then the point.
function vitrine.physics.impulse(entity, x, y, ...) end

---Moves a character for one tick. Returns what is left of the velocity, and what it met.
---@param entity Entity
---@param x number
---@param y number
---@param z number
---@return number x, number y, number z, Walked met
---@overload fun(entity: Entity, x: number, y: number): number, number, Walked
function vitrine.physics.walk(entity, x, y, z) end

---The first collider on the way between two points.
---@param x number
---@param y number
---@param z number
---@param x2 number
---@param y2 number
---@param z2 number
---@param options? BodyCastOptions
---@return BodyHit?
---@overload fun(x: number, y: number, x2: number, y2: number, options?: BodyCastOptions): BodyHit?
function vitrine.physics.cast(x, y, z, x2, y2, z2, options) end

---The entities that a collider at a point would overlap, in id order.
---@param x number
---@param y number
---@param z number
---@param shape Collider
---@param options? BodyFilter
---@return Entity[]
---@overload fun(x: number, y: number, shape: Collider, options?: BodyFilter): Entity[]
function vitrine.physics.overlapping(x, y, z, shape, options) end

---The entities that it touches or shares a sensor with, in id order.
---@param entity Entity
---@return Entity[]
function vitrine.physics.touching(entity) end

---The contacts that began or ended in this tick.
---@return Contact[]
function vitrine.physics.events() end

---Ties an entity to another, or to the world, as they stand when the tick ends.
---@param entity Entity
---@param other Entity?
---@param joint Joint
---@return integer number
function vitrine.physics.join(entity, other, joint) end

---The numbers of its joints, oldest first.
---@param entity Entity
---@return integer[]
function vitrine.physics.joints(entity) end

---Removes a joint, if it is still there.
---@param number integer
function vitrine.physics.unjoin(number) end

---Runs a hinge's or a slider's motor.
---@param number integer
---@param speed number
---@param force? number
function vitrine.physics.set_motor(number, speed, force) end

---Sets gravity, or how many units make a metre. Both outlast a scene load.
---@param settings { gravity?: number[], meter?: number }
function vitrine.physics.configure(settings) end

---In `game.draw`, outlines the colliders over the scene, apart from meshes and terrains.
function vitrine.physics.draw() end
