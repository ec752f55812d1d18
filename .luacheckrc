-- The dialect: Lua 5.4 without the libraries that reach outside a game, and with the API.
std = "lua54"
not_globals = { "debug", "dofile", "io", "load", "loadfile", "os", "package", "warn" }
globals = { "game", "kinds" }
read_globals = {
  "camera", "engine", "hud", "input", "invariant", "map", "mesh", "save", "scene", "trace", "vitrine", "volume", "world",
  "vec2",
}

-- The annotations define the API, with empty functions.
files["guest-sdk/lua/library"] = { globals = read_globals, unused_args = false, ignore = { "241" } }
