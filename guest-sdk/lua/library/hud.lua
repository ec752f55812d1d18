---@meta
-- Drawing in 2D.

---Draws over the scene from `game.draw`, in pixels from the top left. Colours are white by default.
hud = {}

---Draws any value in the built-in font, whose characters are 8 pixels square times `scale`.
---@param x number
---@param y number
---@param text any
---@param color? Color
---@param scale? integer
---@return number width
function hud.text(x, y, text, color, scale) end

---The width that `hud.text` gives a text. It works anywhere.
---@param text any
---@param scale? integer
---@return integer
function hud.text_width(text, scale) end

---Breaks a text into lines that `hud.text` draws within a width. It works anywhere.
---@param text any
---@param width number
---@param scale? integer
---@return string wrapped, integer lines
function hud.wrap(text, width, scale) end

---@class TextOptions
---@field font? string One of the project's; by default the built-in one.
---@field size? number In pixels, from 1 to 512; by default 8.
---@field color? Color
---@field centered? boolean Whether x and y are its middle.

---Draws any value in any font and size.
---@param x number
---@param y number
---@param text any
---@param options? TextOptions
function hud.print(x, y, text, options) end

---The size that `hud.print` gives a text. It works outside `game.draw` too.
---@param text any
---@param options? TextOptions
---@return number width, number height
function hud.measure(text, options) end

---Fills a rectangle.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color? Color
function hud.rect(x, y, w, h, color) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color? Color
---@param thickness? number
function hud.line(x1, y1, x2, y2, color, thickness) end

---@class PanelOptions
---@field src? integer[] `{x, y, w, h}` in texels; by default the whole texture.
---@field color? Color
---@field smooth? boolean

---@class ImageOptions: PanelOptions
---@field w? number By default that of `src`.
---@field h? number By default that of `src`.
---@field flip_x? boolean
---@field flip_y? boolean

---@param texture string
---@param x number
---@param y number
---@param options? ImageOptions
function hud.image(texture, x, y, options) end

---Stretches a texture's middle and keeps its border.
---@param texture string
---@param x number
---@param y number
---@param w number
---@param h number
---@param border integer|integer[] In texels: one for all sides, or `{left, top, right, bottom}`.
---@param options? PanelOptions
function hud.panel(texture, x, y, w, h, border, options) end

---@param texture string
---@return integer width, integer height
function hud.image_size(texture) end
