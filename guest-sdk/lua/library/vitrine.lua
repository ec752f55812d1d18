---@meta
-- Sound, data files, the run, and how the scene is lit.

---What Vitrine has beyond Veduta's API.
vitrine = {}

---@class SoundOptions
---@field volume? number From 0 to 4; by default 1.
---@field pitch? number From 0.125 to 8; by default 1.
---@field pan? number From -1, the left, to 1.
---@field at? Entity|Vec3 Its place in the world, which decides its pan and how loud it is.
---@field near? number It is at full volume out to here; by default a tenth of `far`, or 5.
---@field far? number It is silent from here; by default ten times `near`.

---The project's sounds. Nothing about playback can be read.
vitrine.sound = {}

---Plays `assets/sounds/<name>` once.
---@param name string
---@param options? SoundOptions
---@return integer voice
function vitrine.sound.play(name, options) end

---Repeats a sound until it is stopped. One with a place ends with its entity, or with the scene.
---@param name string
---@param options? SoundOptions
---@return integer voice
function vitrine.sound.loop(name, options) end

---Changes the options that are given.
---@param voice integer
---@param options SoundOptions
function vitrine.sound.set(voice, options) end

---@param voice integer
function vitrine.sound.stop(voice) end

function vitrine.sound.stop_all() end

---Has sounds with a place be heard from an entity, or with nil from the camera.
---@param entity Entity?
function vitrine.sound.listener(entity) end

---Takes a loop's volume evenly to another.
---@param voice integer
---@param volume number
---@param seconds number
---@param stop? boolean Whether it then ends.
function vitrine.sound.fade(voice, volume, seconds, stop) end

---Fades a loop in as the music, unless it is that already, and the music before it out.
---@param name string? Nil for silence.
---@param options? { volume?: number, fade?: number } Both are 1 by default.
---@return integer voice
function vitrine.sound.music(name, options) end

---The files under `assets/data/`, by their paths below it.
vitrine.data = {}

---Sorted.
---@return string[]
function vitrine.data.names() end

---A file's bytes, or nil.
---@param name string
---@return string?
function vitrine.data.read(name) end

vitrine.run = {}

---The seed that the run began with.
---@return integer
function vitrine.run.seed() end

---Ticks a second.
---@return number
function vitrine.run.tick_rate() end

---The project's `bounds`.
---@return number min_x, number min_y, number min_z, number max_x, number max_y, number max_z
function vitrine.run.bounds() end

---Sets the window's title.
---@param title string
function vitrine.run.set_title(title) end

---Asks the player to leave the game. A headless run goes on.
function vitrine.run.quit() end

---Writes a line to the log. `print` writes at the level `info`.
---@param level "debug"|"info"|"warning"|"error"
---@param text string
function vitrine.run.log(level, text) end

---An integer from 0 to `bound` - 1, the same as the other languages' `random.below` draws.
---@param bound integer
---@return integer
function vitrine.run.random_below(bound) end

---@class Light
---@field direction? Vec3 Where it travels.
---@field color? Color
---@field ambient? Color

---The scene's light, background and fog. A load resets them.
vitrine.view = {}

---@return Light
function vitrine.view.light() end

---Changes the fields that are given.
---@param light Light
function vitrine.view.set_light(light) end

---@return number[] color
function vitrine.view.background() end

---@param color Color
function vitrine.view.set_background(color) end

---Fades surfaces to a colour between two distances from the eye. Without them it turns the fog off.
---@param color? Color
---@param from? number
---@param to? number
function vitrine.view.set_fog(color, from, to) end

---A colour as a screen shows it, for a scene whose `color_space` is `linear`.
---@param color Color
---@return number[]
function vitrine.view.linear(color) end
