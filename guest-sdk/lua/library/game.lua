---@meta
-- The game's callbacks, its input, its camera and its saves.

---Three numbers: x, y and z.
---@alias Vec3 number[]
---`"#rrggbb"`, `"#rrggbbaa"`, `0xrrggbb`, or `{r, g, b}` with an optional alpha, where 1 is full.
---@alias Color string|integer|number[]
---@alias Button "up"|"down"|"left"|"right"|"a"|"b"|"select"|"cancel"
---@alias PointerButton "left"|"right"|"middle"

---The game as a whole. Give it any of these functions.
---@class Game
---@field init? fun() Runs once, after the first scene has loaded.
---@field update? fun() Runs at the start of every later tick, before the kinds.
---@field draw? fun() Adds to a frame. What it changes is thrown away.
---@field state? table What scenarios read as `game.<field>`. No trace holds it.
game = {}

---What the entities of one kind do.
---@class Kind
---@field init? fun(me: Entity) Runs when one is loaded or spawned.
---@field update? fun(me: Entity) Runs once a tick for each, in id order.
---@field touch? fun(me: Entity, other: Entity, contact: Contact) With physics, runs when a contact begins.
---@field leave? fun(me: Entity, other: Entity?, contact: Contact) Runs when it ends.
---@field [string] any

---The game's kinds, by the names that scenes and spawns use.
---@type table<string, Kind>
kinds = {}

---Facts about the run.
---@class Engine
---@field tick integer The current tick; 0 in `game.init`.
---@field dt number The length of a tick, in seconds.
---@field width integer The frame's width in `game.draw`, and else the project's.
---@field height integer The frame's height in `game.draw`, and else the project's.
---@field headless boolean False only in a `game.draw` whose frame goes to a screen.
---@field name string The project's name.
---@field title string The project's title.
---@field api integer The version of this API.
engine = {}

---Adds an event to the trace.
---@param name string
---@param fields? table<string, any>
function trace(name, fields) end

---Registers something that must be true after every tick, if the manifest or a scenario names it.
---@param name string
---@param predicate fun(): any
function invariant(name, predicate) end

---What the players do in this tick. They count from 1, and the default is the first.
input = {}

---Whether a button is held.
---@param button Button|string A button, or an action of the manifest's `controls`.
---@param player? integer
---@return boolean
function input.down(button, player) end

---Whether a button went down in this tick.
---@param button Button|string A button, or an action of the manifest's `controls`.
---@param player? integer
---@return boolean
function input.pressed(button, player) end

---Whether a button came up in this tick.
---@param button Button|string A button, or an action of the manifest's `controls`.
---@param player? integer
---@return boolean
function input.released(button, player) end

---An axis of the manifest's `controls`, from -1 to 1.
---@param name string
---@param player? integer
---@return number
function input.axis(name, player) end

---What was typed in this tick; `\b` is Backspace and `\n` is Enter.
---For as long as every update calls it, the player's keys type and work no controls.
---@param player? integer
---@return string
function input.text(player) end

---Applies this tick's `input.text` to a line: `name, done = input.edit(name, 12)`.
---@param line string
---@param most? integer The most characters that it may have.
---@param player? integer
---@return string line
---@return boolean done Whether Enter has ended it.
function input.edit(line, most, player) end

---How far the mouse moved in this tick.
---@param player? integer
---@return integer right
---@return integer down
function input.motion(player) end

---Hides the pointer and keeps it in the window, so that its motion has no end. `false` frees it.
---@param captured? boolean
function input.capture_pointer(captured) end

---The D-pad, each way from -1 to 1.
---@param player? integer
---@return integer right
---@return integer up
function input.dpad(player) end

---The project's number of players.
---@return integer
function input.players() end

---The mouse or touch, from the top left of the project's resolution.
---@return integer x
---@return integer y
function input.pointer() end

---The notches that the wheel turned in this tick; away from the player is positive.
---@return integer
function input.wheel() end

---Whether a pointer button, by default the left, is held.
---@param button? PointerButton
---@return boolean
function input.pointer_down(button) end

---Whether a pointer button, by default the left, went down in this tick.
---@param button? PointerButton
---@return boolean
function input.pointer_pressed(button) end

---Whether a pointer button, by default the left, came up in this tick.
---@param button? PointerButton
---@return boolean
function input.pointer_released(button) end

---@class Camera
---@field position? Vec3 The eye.
---@field target? Vec3 The point in the middle of the frame.
---@field ortho? boolean Whether it is orthographic.
---@field fov? number The vertical field of view in degrees, in perspective.
---@field size? number The height that it shows, if orthographic.
---@field near? number
---@field far? number

---The scene's camera. A load resets it.
camera = {}

---A copy of the camera, with every field.
---@return Camera
function camera.get() end

---Changes the fields that are given.
---@param fields Camera
function camera.set(fields) end

---Looks straight at a point of the XY plane, and shows `height` units from bottom to top.
---@param x number
---@param y number
---@param height number
function camera.follow2d(x, y, height) end

---Looks at a point from a distance, turned from +Z toward +X by `yaw` and raised by `pitch`, in radians.
---@param x number
---@param y number
---@param z number
---@param yaw number
---@param pitch number
---@param distance number
function camera.orbit(x, y, z, yaw, pitch, distance) end

---The ray through a pixel: where it starts, and its unit direction.
---@param x number
---@param y number
---@return number x, number y, number z, number dx, number dy, number dz
function camera.ray(x, y) end

---The pixel on which a point falls, or nil if it is behind the camera.
---@param x number
---@param y number
---@param z number
---@return number? x, number y
function camera.project(x, y, z) end

---Whether a point, or a sphere around it, may be in view.
---@param x number
---@param y number
---@param z number
---@param radius? number
---@return boolean
function camera.sees(x, y, z, radius) end

---Tables that outlive a run.
save = {}

---Stores a table of lists, string keys, strings, finite numbers and booleans.
---@param name string
---@param value table
---@return true? ok, string? error
function save.write(name, value) end

---A new copy of a save, or nil.
---@param name string
---@return table?
function save.read(name) end

---Removes a save, if there is one.
---@param name string
---@return true
function save.remove(name) end

---The names of the saves, sorted.
---@return string[]
function save.list() end
