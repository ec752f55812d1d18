---@meta
-- Entities, and the scene that holds them.

---A thing in the scene. Each is always the same value, so it can be a table's key.
---@class (exact) Entity
---@field id integer Read only. Ids start again with each scene.
---@field name string Read only.
---@field kind string Read only.
---@field props table<string, any> What its scene or its map's object gave it. Read only.
---@field alive boolean Read only. False once it is despawned.
---@field x number Its position, relative to its parent.
---@field y number
---@field z number
---@field xy Vec2 Its x and y together. Reading gives a copy.
---@field visible boolean A hidden entity still overlaps others.
---@field model? string
---@field material? string
---@field sprite? string A texture that it shows in place of a model.
---@field size Pair Its sprite's width and height in pixels. Nil sets them back to its frame's or its region's.
---@field pivot Pair The point of its sprite that is at its position: `{0, 0}` is the top left, `{0.5, 1}` the feet.
---@field region? integer[] The `{x, y, w, h}` that its sprite shows, in pixels from its frame's top left.
---@field flip_x boolean Mirrors its sprite about the pivot, but not its hitbox.
---@field flip_y boolean
---@field blend "alpha"|"add"
---@field y_sort boolean Whether it is drawn in front of the sprites of its layer and z that are higher up.
---@field layer integer Higher layers are drawn later.
---@field frame integer The cell of its sprite sheet.
---@field anim? string The clip that it plays. Setting the same one changes nothing, and nil stops it.
---@field anim_speed number How many times faster its clips play, from 0 to 1000.
---@field anim_done boolean Read only. Whether a clip that neither loops nor leads on has ended.
---@field parent? Entity|string It may be set by name.
---@field hitbox? Vec3[]|number[] `{min, max}` or `{left, bottom, right, top}`. Reading gives a copy of the first.
---@field tint Color Multiplies its materials. Reading gives `{r, g, b, a}`.
---@field state table What the trace shows of it. A `static` entity has none until it is given one.
local Entity = {}

---@return number x, number y, number z
function Entity:position() end

---@param x number
---@param y number
---@param z? number By default it stays.
---@overload fun(self: Entity, xy: Vec2)
function Entity:set_position(x, y, z) end

---Adds to its position.
---@param dx number
---@param dy number
---@param dz? number
---@overload fun(self: Entity, by: Vec2)
function Entity:move(dx, dy, dz) end

---In degrees.
---@return number x, number y, number z
function Entity:rotation() end

---Turns it about Z, then X, then Y, in degrees.
---@param x number
---@param y number
---@param z number
function Entity:set_rotation(x, y, z) end

---@return number x, number y, number z
function Entity:scale() end

---@param x number
---@param y number
---@param z? number By default 1.
function Entity:set_scale(x, y, z) end

---Where it was in the world when the last tick ended, or when it was spawned.
---@return number x, number y, number z
function Entity:world_position() end

---Its own axes in the world at that moment, with their scale.
---@return Vec3 x, Vec3 y, Vec3 z
function Entity:world_axes() end

---Its box in the world at that moment, or nil if it has no hitbox, sprite or model.
---@return number? min_x, number min_y, number min_z, number max_x, number max_y, number max_z
function Entity:bounds() end

---@param tag string
---@return boolean
function Entity:has_tag(tag) end

---@param tag string
function Entity:add_tag(tag) end

---@param tag string
function Entity:remove_tag(tag) end

---@return string[]
function Entity:tags() end

---The other live entities, or those with a tag, whose boxes overlap its own.
---@param tag? string
---@return Entity[]
function Entity:overlapping(tag) end

---@return Entity[]
function Entity:children() end

---Starts a clip from its beginning, even the one that is playing.
---@param clip string
function Entity:play(clip) end

---The clips that it can play, sorted.
---@return string[]
function Entity:clips() end

---A slice of its sprite in its frame as `{left, bottom, right, top}`, fit for its `hitbox`; or nil.
---@param name string
---@return number[]?
function Entity:slice(name) end

---Removes it and its descendants.
function Entity:despawn() end

---@class Template: SpriteStyle
---@field kind? string By default `static`.
---@field name? string By default `<kind>_<id>`.
---@field model? string
---@field material? string
---@field sprite? string
---@field tint? Color
---@field position? Vec3|Vec2
---@field x? number In place of that of `position`.
---@field y? number
---@field z? number
---@field rotation? Vec3 In degrees.
---@field scale? Vec3|Vec2
---@field tags? string[]
---@field props? table What its behaviour finds in `self.props`.
---@field visible? boolean
---@field layer? integer
---@field frame? integer
---@field anim? string
---@field anim_speed? number
---@field body? BodyType|Body
---@field collider? ShapeName|Collider|Collider[]
---@field parent? Entity|string
---@field hitbox? Vec3[]|number[] `{min, max}` or `{left, bottom, right, top}`.
---@field state? table Copied over its state once its kind's `init` has run.

---The current scene. Lists of entities are in id order.
scene = {}

---The name of the scene or the world.
---@return string
function scene.name() end

---@param name string
---@return Entity?
function scene.find(name) end

---@param tag string
---@return Entity[]
function scene.tagged(tag) end

---@return Entity[]
function scene.entities() end

---Replaces every entity, at once.
---@param name string
function scene.load(name) end

---Stops the kinds' updates, clips and collisions, or with false lets them go on. A load ends a pause.
---@param paused? boolean
function scene.pause(paused) end

---@return boolean
function scene.paused() end

---How many of the run's ticks did not begin paused.
---@return integer
function scene.clock() end

---Adds an entity and runs its kind's `init`.
---@param template Template
---@return Entity
function scene.spawn(template) end

---Adds a prefab's entities as `<prefix>_<name>`, with the least corner of its turned footprint at a point.
---@param name string
---@param x number
---@param y number
---@param z number
---@param degrees? integer A multiple of 90.
---@param prefix? string By default the prefab's name.
---@return table<integer|string, Entity> entities In file order, and by their names in the prefab.
function scene.spawn_prefab(name, x, y, z, degrees, prefix) end

---A prefab's width and depth, and its tags; nil if there is none of that name.
---@param name string
---@return { footprint: number[], tags: string[] }?
function scene.prefab(name) end
