---@meta
-- Drawing in the world, and effects. All of it is for `game.draw`, and lasts one frame.

---Things that are sorted and batched with the entities, but are not traced and never overlap them.
vitrine.draw = {}

---@class ModelOptions
---@field material? string For the parts that name none.
---@field rotation? Vec3 In degrees.
---@field scale? Vec3
---@field tint? Color
---@field frame? integer
---@field layer? integer
---@field impostor? string A texture from `vitrine.assets.bake_impostor`, to show from `distance` on.
---@field views? integer That texture's views; by default 8.
---@field distance? number

---Models from fine to coarse. Each but the last ends at its limit's distance from the eye.
---@class Levels
---@field [integer] string
---@field limits number[]

---Draws a model at each position.
---@param model string|Levels
---@param positions Vec3[]
---@param options? ModelOptions
function vitrine.draw.models(model, positions, options) end

---@class SpriteOptions
---@field w? number By default 1.
---@field h? number By default 1.
---@field z? number
---@field tint? Color
---@field frame? integer
---@field layer? integer

---Draws a rectangle of a material around a point of the XY plane.
---@param material string
---@param x number
---@param y number
---@param options? SpriteOptions
function vitrine.draw.sprite(material, x, y, options) end

---@class BillboardOptions
---@field size? number[] Width and height; by default 1 each.
---@field offset? number[] As shares of the size: `{0, 0.5}` stands each on its position.
---@field region? number[] `{x, y, w, h}` as shares of the texture.
---@field tint? Color
---@field smooth? boolean
---@field lit? boolean
---@field cutout? boolean Drops alpha under a half instead of blending.
---@field on_top? boolean
---@field upright? boolean Turns only about Y.
---@field layer? integer

---Draws a quad that faces the eye at each position. Without a texture it is white.
---@param texture string?
---@param positions Vec3[]
---@param options? BillboardOptions
function vitrine.draw.billboards(texture, positions, options) end

---@class LabelOptions: TextOptions
---@field scale? number A pixel's side in the world; by default 0.05.
---@field on_top? boolean
---@field layer? integer

---Draws text that faces the eye, around a point.
---@param text any
---@param x number
---@param y number
---@param z number
---@param options? LabelOptions
function vitrine.draw.label(text, x, y, z, options) end

---Draws a line one pixel wide over the scene.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@param color? Color
function vitrine.draw.line(x1, y1, z1, x2, y2, z2, color) end

---Draws the twelve edges of what a camera sees.
---@param seen Camera Its missing fields are the scene camera's.
---@param aspect number Width over height.
---@param color? Color
function vitrine.draw.frustum(seen, aspect, color) end

---This frame's camera, which a tool may have put in place of the scene's.
---@return Camera
function vitrine.draw.camera() end

---What the frame takes so far. A frame may ask 8 times.
---@return { draws: integer, instances: integer, culled: integer }
function vitrine.draw.stats() end

---For a scene whose `color_space` is `linear`.
vitrine.effects = {}

---@class Sky
---@field thickness? number Of the air; by default 3000.
---@field altitude? number The viewer's height over the ground.
---@field ground? Color The colour straight down.
---@field backdrop? boolean Whether it replaces the background; by default true.
---@field aerial? boolean Whether the air tints what is far; by default true.

---An atmosphere, lit by the scene's light, that lights PBR surfaces.
---@param sky? Sky
function vitrine.effects.sky(sky) end

---@class Haze
---@field color? Color
---@field from? number Where its ramp starts.
---@field to? number Where the ramp is full.
---@field density? number
---@field height? number Above which it thins.
---@field falloff? number How fast it thins.

---Fog that thickens with depth and thins with height.
---@param haze Haze
function vitrine.effects.haze(haze) end

---Has the scene's light cast shadows on PBR surfaces, out to a distance that is 50 by default.
---@param options? { distance: number? }
function vitrine.effects.shadows(options) end

---@class Post
---@field exposure? number By default 1.
---@field bloom? number By default 0.25.
---@field threshold? number Above which things bloom; by default 1.
---@field saturation? number By default 1.
---@field contrast? number By default 1.
---@field fxaa? boolean By default true.

---Tone maps the frame.
---@param post? Post
function vitrine.effects.post(post) end

---@class PointLight
---@field position? Vec3
---@field color? Color At a distance of 1.
---@field range? number By default 10.

---Lights PBR surfaces. A frame holds 64 point and spot lights.
---@param light PointLight
function vitrine.effects.point_light(light) end

---@class SpotLight: PointLight
---@field direction? Vec3 By default straight down.
---@field inner? number The width of the cone of full light, in radians.
---@field outer? number That of any light; by default an eighth of a turn.

---@param light SpotLight
function vitrine.effects.spot_light(light) end

---Drops this frame's effects so far, with those of the scene's file and the entities' lights.
function vitrine.effects.clear() end
