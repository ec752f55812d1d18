---@meta
-- Drawing in 2D.

---Draws over the scene from `game.draw`, in pixels from the top left. Colours are white by default.
hud = {}

---@class TextOptions
---@field font? string One of the project's, or several with commas between; by default the built-in one.
---@field size? number In pixels, from 1 to 512; by default 8.
---@field color? Color
---@field width? number Lines wrap at it, and are aligned within it instead of on x.
---@field align? "left"|"center"|"right"|"start"|"end"
---@field vertical_align? "top"|"middle"|"bottom" What is at y.
---@field line_spacing? number In heights of a line; by default 1.
---@field direction? "ltr"|"rtl" By default that of each paragraph's first letter.
---@field shaped? boolean By default true with a font. Text that is wrapped or aligned always is.

---Draws any value: with options, or in the built-in font, whose characters are 8 pixels square times `scale`.
---@param x number
---@param y number
---@param text any
---@param color? Color
---@param scale? integer
---@return number width
---@overload fun(x: number, y: number, text: any, options: TextOptions)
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

---The size that `hud.text` gives a text with these options. Shaped text is measured only in `game.draw`.
---@param text any
---@param options? TextOptions
---@return number width, number height, integer lines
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
