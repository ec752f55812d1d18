---@meta
-- 2D vectors, and a texture's frames, clips and slices.

---A point or a direction. `*` and `/` take a number, or another for each part.
---@class Vec2
---@field x number
---@field y number
---@operator add(Pair): Vec2
---@operator sub(Pair): Vec2
---@operator mul(number|Pair): Vec2
---@operator div(number|Pair): Vec2
---@operator unm: Vec2
local Vec2 = {}

---A vec2, or a list of two numbers.
---@alias Pair Vec2|number[]

---A new vector: of two numbers, a copy of another, or zero.
---@param x? number|Pair
---@param y? number
---@return Vec2
function vec2(x, y) end

---Its distance from the origin.
---@return number
function Vec2:length() end

---The same direction at length 1. Zero stays zero.
---@return Vec2
function Vec2:normalized() end

---The dot product.
---@param other Pair
---@return number
function Vec2:dot(other) end

---How far away another point is.
---@param other Pair
---@return number
function Vec2:distance(other) end

---The point a share of the way to another.
---@param other Pair
---@param share number
---@return Vec2
function Vec2:lerp(other, share) end

---In radians, anticlockwise from +X.
---@return number
function Vec2:angle() end

---Turned anticlockwise.
---@param radians number
---@return Vec2
function Vec2:rotated(radians) end

---Its two numbers.
---@return number x, number y
function Vec2:unpack() end

---As the fields of an entity.
---@class SpriteStyle
---@field size? Pair
---@field pivot? Pair
---@field region? integer[]
---@field flip_x? boolean
---@field flip_y? boolean
---@field blend? "alpha"|"add"
---@field y_sort? boolean

---@class FrameChoice
---@field frame? integer By default 0.
---@field anim? string A clip, which picks the frame instead.
---@field ticks? number How long that has played; by default `scene.clock()`, or on the HUD `engine.tick`.

---@class TextureOptions: SpriteStyle, FrameChoice
---@field z? number
---@field rotation? number In degrees, anticlockwise.
---@field tint? Color
---@field layer? integer

---Draws a texture as a sprite at a point of the world, with no entity.
---@param texture string
---@param x number
---@param y number
---@param options? TextureOptions
function vitrine.draw.texture(texture, x, y, options) end

---@class HudSpriteOptions: FrameChoice
---@field slice? string Draws only that. One with a centre stretches as a nine-slice, and does not flip.
---@field scale? number
---@field w? number By default its own width times `scale`.
---@field h? number
---@field color? Color
---@field flip_x? boolean
---@field flip_y? boolean

---Draws one frame of a texture, from its top left.
---@param texture string
---@param x number
---@param y number
---@param options? HudSpriteOptions
function hud.sprite(texture, x, y, options) end

---How many frames a texture has, and their size.
---@param texture string
---@return integer count, integer width, integer height
function vitrine.assets.frames(texture) end

---The names of its slices, sorted.
---@param texture string
---@return string[]
function vitrine.assets.slices(texture) end

---In pixels from a frame's top left. The centre and the pivot count from the slice's.
---@class Slice
---@field x integer
---@field y integer
---@field w integer
---@field h integer
---@field center? { x: integer, y: integer, w: integer, h: integer }
---@field pivot? Vec2

---A slice as it is in a frame, or nil if it is absent there.
---@param texture string
---@param name string
---@param frame? integer
---@return Slice?
function vitrine.assets.slice(texture, name, frame) end
