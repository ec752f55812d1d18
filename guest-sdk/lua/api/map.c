// The table `map`.
#include <ctype.h>

#include "entity.h"

// The registry's keys of lists of the map's names, which also give each name's index.
static const char LAYERS, TERRAINS, OBJECTS;

static bool is_known;
static bool has_map;
static cartridge_tuple2_u32_u32_t extent;

void forget_map(void) { is_known = false; }

static void keep_names(lua_State *L, const void *key, void (*list)(Texts *)) {
    Texts names;
    list(&names);
    take_texts(L, &names);
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        lua_pushinteger(L, i - 1);
        lua_rawset(L, -3);
    }
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

// Pushes the map's name or nil.
static int name(lua_State *L) {
    Text text;
    if (phase >= PLAYING && cartridge_map_name(&text)) {
        take_text(L, &text);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static void check_map(lua_State *L) {
    if (!is_known) {
        name(L);
        has_map = !lua_isnil(L, -1);
        lua_pop(L, 1);
        if (has_map) {
            cartridge_map_size(&extent);
            keep_names(L, &LAYERS, cartridge_map_layers);
            keep_names(L, &TERRAINS, cartridge_map_terrains);
            keep_names(L, &OBJECTS, cartridge_map_objects);
        }
        is_known = true;
    }
    if (has_map) return;
    const char *hint =
        is_loading_scene ? " while it loads; use the map from game.init or an update" : "";
    luaL_error(L, "the scene has no map%s", hint);
}

// The index of the name in an argument, or -1.
static int32_t find_name(lua_State *L, const void *names, int argument) {
    luaL_checkstring(L, argument);
    push_registered(L, names);
    lua_pushvalue(L, argument);
    int32_t index = lua_rawget(L, -2) == LUA_TNIL ? -1 : lua_tointeger(L, -1);
    lua_pop(L, 2);
    return index;
}

static uint32_t check_index(lua_State *L, const void *names, int argument, const char *what) {
    int32_t index = find_name(L, names, argument);
    if (index >= 0) return index;
    push_registered(L, names);
    const char *known = push_joined(L, -1, ", ");
    name(L);
    return luaL_error(L, "map \"%s\" has no %s \"%s\" (it has %s)", lua_tostring(L, -1), what,
                      lua_tostring(L, argument), known);
}

// A cell, and a layer if one was named.
typedef struct {
    int32_t column;
    int32_t row;
    bool has_layer;
    uint32_t layer;
} Cell;

static Cell check_cell(lua_State *L, int layer) {
    check_map(L);
    Cell cell = {check_int32(L, 1), check_int32(L, 2), layer && !lua_isnoneornil(L, layer), 0};
    if (cell.has_layer) cell.layer = check_index(L, &LAYERS, layer, "layer");
    return cell;
}

// The columns and rows of a layer, or else of the map.
static cartridge_tuple2_u32_u32_t size_of(bool has_layer, uint32_t layer) {
    cartridge_tuple2_u32_u32_t size = extent;
    if (has_layer) cartridge_map_layer_size(layer, &size);
    return size;
}

static bool is_inside(Cell cell, cartridge_tuple2_u32_u32_t size) {
    return (uint32_t)cell.column < size.f0 && (uint32_t)cell.row < size.f1;
}

// The argument's index if it names a layer, or else 0: a point's z may stand in its place.
static int layer_argument(lua_State *L, int argument) {
    return lua_type(L, argument) == LUA_TSTRING ? argument : 0;
}

static int load(lua_State *L) {
    Text wanted = optional_text(L, 1);
    Text error;
    forget_map();
    return cartridge_map_load(wanted.len ? &wanted : NULL, &error) ? 0 : raise_text(L, &error);
}

static int size(lua_State *L) {
    check_map(L);
    bool has_layer = layer_argument(L, 1);
    uint32_t layer = has_layer ? check_index(L, &LAYERS, 1, "layer") : 0;
    cartridge_tuple2_u32_u32_t found = size_of(has_layer, layer);
    return push_integers(L, found.f0, found.f1);
}

static int tile(lua_State *L) {
    check_map(L);
    lua_pushnumber(L, cartridge_map_tile());
    return 1;
}

static int origin(lua_State *L) {
    check_map(L);
    Vec3 corner;
    cartridge_map_origin(&corner);
    return push_vec3(L, corner);
}

static int push_area(lua_State *L, types_aabb_t box) {
    return push_floats(L, (float[]){box.min.x, box.min.y, box.max.x, box.max.y}, 4);
}

static int bounds(lua_State *L) {
    check_map(L);
    types_aabb_t box;
    if (lua_isnoneornil(L, 1)) {
        cartridge_map_bounds(&box);
    } else {
        cartridge_map_object_bounds(check_index(L, &OBJECTS, 1, "object"), &box);
    }
    return push_area(L, box);
}

static int depth(lua_State *L) {
    check_map(L);
    lua_pushnumber(L, cartridge_map_layer_z(check_index(L, &LAYERS, 1, "layer")));
    return 1;
}

static int props(lua_State *L) {
    check_map(L);
    Text json;
    if (lua_isnoneornil(L, 1)) {
        cartridge_map_props(&json);
    } else {
        cartridge_map_layer_props(check_index(L, &LAYERS, 1, "layer"), &json);
    }
    take_json(L, &json);
    return 1;
}

static int push_names(lua_State *L, void (*list)(Texts *)) {
    check_map(L);
    Texts names;
    list(&names);
    take_texts(L, &names);
    return 1;
}

static int layers(lua_State *L) { return push_names(L, cartridge_map_layers); }

static int terrains(lua_State *L) { return push_names(L, cartridge_map_terrains); }

static int cell(lua_State *L) {
    check_map(L);
    cartridge_tuple2_s32_s32_t found;
    float x = luaL_checknumber(L, 1);
    float y = luaL_checknumber(L, 2);
    if (layer_argument(L, 3)) {
        cartridge_map_layer_cell(check_index(L, &LAYERS, 3, "layer"), x, y, &found);
    } else {
        cartridge_map_cell(x, y, &found);
    }
    return push_integers(L, found.f0, found.f1);
}

static int center(lua_State *L) {
    Cell at = check_cell(L, layer_argument(L, 3));
    cartridge_tuple2_f32_f32_t point;
    if (at.has_layer) {
        cartridge_map_layer_center(at.layer, at.column, at.row, &point);
    } else {
        cartridge_map_center(at.column, at.row, &point);
    }
    return push_floats(L, &point.f0, 2);
}

static int inside(lua_State *L) {
    Cell at = check_cell(L, layer_argument(L, 3));
    lua_pushboolean(L, is_inside(at, size_of(at.has_layer, at.layer)));
    return 1;
}

static int neighbours(lua_State *L) {
    Cell at = check_cell(L, 0);
    cartridge_list_tuple2_s32_s32_t found;
    cartridge_map_neighbours(at.column, at.row, &found);
    lua_createtable(L, found.len, 0);
    for (size_t i = 0; i < found.len; i++) {
        lua_createtable(L, 0, 2);
        set_integer(L, "column", found.ptr[i].f0);
        set_integer(L, "row", found.ptr[i].f1);
        lua_rawseti(L, -2, i + 1);
    }
    if (found.len) free(found.ptr);
    return 1;
}

static int value(lua_State *L) {
    Cell at = check_cell(L, 3);
    uint32_t terrain;
    bool is_painted = cartridge_map_get(at.layer, at.column, at.row, &terrain);
    lua_pushinteger(L, is_painted ? cartridge_map_terrain_value(terrain) : 0);
    return 1;
}

static int tile_props(lua_State *L) {
    Cell at = check_cell(L, 3);
    uint32_t terrain;
    Text json;
    if (cartridge_map_get(at.layer, at.column, at.row, &terrain)) {
        cartridge_map_terrain_props(terrain, &json);
        take_json(L, &json);
    } else {
        lua_newtable(L);
    }
    return 1;
}

static int get(lua_State *L) {
    Cell at = check_cell(L, 3);
    uint32_t terrain;
    push_registered(L, &TERRAINS);
    lua_rawgeti(L, -1, cartridge_map_get(at.layer, at.column, at.row, &terrain) ? terrain + 1 : 0);
    return 1;
}

static int set(lua_State *L) {
    Cell at = check_cell(L, 4);
    cartridge_tuple2_u32_u32_t cells = size_of(true, at.layer);
    if (!is_inside(at, cells)) {
        return luaL_error(L, "cell (%d, %d) is off the %d × %d map", at.column, at.row, cells.f0,
                          cells.f1);
    }
    bool paints = optional_text(L, 3).len > 0;
    uint32_t terrain = paints ? check_index(L, &TERRAINS, 3, "terrain") : 0;
    cartridge_map_set(at.layer, at.column, at.row, paints ? &terrain : NULL);
    return 0;
}

static int has(lua_State *L) {
    Cell at = check_cell(L, 4);
    Text tag = check_text(L, 3);
    lua_pushboolean(L, cartridge_map_has(at.has_layer ? &at.layer : NULL, at.column, at.row, &tag));
    return 1;
}

static int tags(lua_State *L) {
    Cell at = check_cell(L, 3);
    Texts found;
    cartridge_map_tags(at.has_layer ? &at.layer : NULL, at.column, at.row, &found);
    take_texts(L, &found);
    return 1;
}

static void push_object(lua_State *L, uint32_t index) {
    cartridge_tuple4_u32_u32_u32_u32_t area;
    Texts object_tags;
    Text json;
    cartridge_map_object_area(index, &area);
    cartridge_map_object_tags(index, &object_tags);
    cartridge_map_object_props(index, &json);
    lua_createtable(L, 0, 7);
    push_registered(L, &OBJECTS);
    lua_rawgeti(L, -1, index + 1);
    lua_setfield(L, -3, "name");
    lua_pop(L, 1);
    set_integer(L, "x", area.f0);
    set_integer(L, "y", area.f1);
    set_integer(L, "w", area.f2);
    set_integer(L, "h", area.f3);
    take_texts(L, &object_tags);
    lua_setfield(L, -2, "tags");
    take_json(L, &json);
    lua_setfield(L, -2, "props");
}

static bool has_tag(uint32_t object, Text tag) {
    Texts found;
    cartridge_map_object_tags(object, &found);
    bool is_among = false;
    for (size_t i = 0; i < found.len; i++) {
        is_among |= found.ptr[i].len == tag.len && memcmp(found.ptr[i].ptr, tag.ptr, tag.len) == 0;
    }
    cartridge_list_string_free(&found);
    return is_among;
}

static int objects(lua_State *L) {
    check_map(L);
    Text tag = optional_text(L, 1);
    push_registered(L, &OBJECTS);
    uint32_t count = lua_rawlen(L, -1);
    lua_newtable(L);
    for (uint32_t index = 0; index < count; index++) {
        if (tag.len && !has_tag(index, tag)) continue;
        push_object(L, index);
        lua_rawseti(L, -2, lua_rawlen(L, -2) + 1);
    }
    return 1;
}

void warn_of_capital_kinds(lua_State *L) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_registered(L, &KINDS);
    for (lua_pushnil(L); lua_next(L, top + 1); lua_settop(L, top + 2)) {
        if (lua_type(L, top + 2) != LUA_TSTRING) continue;
        const char *kind = lua_tostring(L, top + 2);
        char lower[65] = {0};
        for (size_t i = 0; kind[i] && i + 1 < sizeof lower; i++) lower[i] = tolower(kind[i]);
        if (!strcmp(lower, kind)) continue;
        name(L);
        if (lua_isnil(L, -1)) break;
        lua_pushcfunction(L, objects);
        lua_pushstring(L, lower);
        lua_call(L, 1, 1);
        if (!lua_rawlen(L, -1) || push_field(L, top + 1, lower)) continue;
        lua_pushfstring(L, "a map's classes are in lower case, so call the kind \"%s\" \"%s\"",
                        kind, lower);
        warn_once(L);
    }
    lua_settop(L, top);
}

static int object(lua_State *L) {
    check_map(L);
    int32_t index = find_name(L, &OBJECTS, 1);
    if (index >= 0) {
        push_object(L, index);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// Before the first scene there is no map, which each of these finds for itself.
const Function MAP_FUNCTIONS[] = {
    {"name", name, 0},
    {"load", load, SCENE | CHANGES},
    {"size", size, 0},
    {"tile", tile, 0},
    {"origin", origin, 0},
    {"bounds", bounds, 0},
    {"z", depth, 0},
    {"props", props, 0},
    {"layers", layers, 0},
    {"terrains", terrains, 0},
    {"cell", cell, 0},
    {"center", center, 0},
    {"inside", inside, 0},
    {"neighbours", neighbours, 0},
    {"value", value, 0},
    {"tile_props", tile_props, 0},
    {"get", get, 0},
    {"set", set, CHANGES},
    {"has", has, 0},
    {"tags", tags, 0},
    {"objects", objects, 0},
    {"object", object, 0},
    {0},
};
