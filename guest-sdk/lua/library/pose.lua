---@meta
-- The clips and nodes of an entity's glTF model. Naming one that it lacks ends the run.

---@class Entity
local Entity = {}

---Fades to a looping clip, unless that is playing already. With nil it fades to the rest pose.
---@param clip? string
---@param seconds number
function Entity:fade_to(clip, seconds) end

---Starts a clip that holds its last pose.
---@param clip string
---@param fade? number Seconds; by default 0.
function Entity:play_once(clip, fade) end

---How many seconds its model's clip is from its beginning.
---@return number
function Entity:anim_time() end

---Moves its clip to a time.
---@param seconds number
function Entity:set_anim_time(seconds) end

---Mixes a second clip into its own, in step, until another is played or this is nil.
---@param clip? string
---@param weight? number From 0 to 1.
function Entity:blend_with(clip, weight) end

---@class LayerOptions
---@field node? string It moves only this node and its descendants.
---@field fade? number The seconds in which it fades in, and out toward its end; by default 0.
---@field loop? boolean Whether it repeats until it is stopped or replaced.
---@field weight? number Its share of the pose, from 0 to 1.
---@field speed? number How many times faster it plays.

---Plays a clip over its own, in place of the layer on the same node.
---@param clip string
---@param options? LayerOptions
function Entity:play_layer(clip, options) end

---Fades out the layer on a node, or with nil that on the whole model.
---@param node? string
---@param fade? number
function Entity:stop_layer(node, fade) end

---The clip and the time of the layer on a node, unless it has ended or been stopped.
---@param node? string
---@return string? clip, number seconds
function Entity:layer_clip(node) end

---The length in seconds of a clip of its model, if that has one of this name.
---@param clip string
---@return number?
function Entity:clip_length(clip) end

---The names of its model's nodes, each before its descendants.
---@return string[]
function Entity:nodes() end

---False if this very node has been hidden.
---@param node string
---@return boolean
function Entity:node_visible(node) end

---Shows or hides a node's meshes, with its descendants'.
---@param node string
---@param visible boolean
function Entity:set_node_visible(node, visible) end

---Where a node is in the world, in the pose that this tick would show.
---@param node string
---@return number x, number y, number z
function Entity:node_position(node) end

---The node's three axes in the world.
---@param node string
---@return number[] x, number[] y, number[] z
function Entity:node_axes(node) end

---Hangs it on a node of a parent's model. Its transform is then relative to that node.
---@param parent Entity|string
---@param node string
function Entity:attach(parent, node) end

---The node that it hangs on.
---@return string?
function Entity:parent_node() end
