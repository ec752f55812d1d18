// How a sprite is shown, as the fields of an entity, of a template or of options.
#include "sprite.h"

#include <math.h>

// For a size, a pivot or a region.
enum { MOST = 1000000 };

static const char *const NAMES[] = {STYLE_NAMES};

const Style PLAIN_STYLE = {.pivot = {0.5f, 0.5f}};

static uint32_t bit_of(StylePart part) { return 1u << (part - FLIP_X); }

static void expect_pair(lua_State *L, int at, StylePart part, float *pair) {
    float given[2];
    expect_vec2(L, at, NAMES[part], given);
    for (int i = 0; i < 2; i++) {
        if (!(fabsf(given[i]) <= MOST)) luaL_error(L, "%s must be within %d", NAMES[part], MOST);
        if (part == SIZE && given[i] <= 0) luaL_error(L, "size must be above 0");
    }
    memcpy(pair, given, sizeof given);
}

static void expect_region(lua_State *L, int at, uint32_t *region) {
    float given[4];
    expect_floats(L, at, "region", given, 4);
    for (int i = 0; i < 4; i++) {
        if (given[i] >= i / 2 && given[i] <= MOST && given[i] == floorf(given[i])) continue;
        luaL_error(L, "region must be {x, y, w, h} in whole pixels, with w and h above 0");
    }
    for (int i = 0; i < 4; i++) region[i] = given[i];
}

static bool expect_adding(lua_State *L, int at) {
    expect_type(L, at, LUA_TSTRING, "blend");
    const char *given = lua_tostring(L, at);
    if (strcmp(given, "add") && strcmp(given, "alpha")) {
        luaL_error(L, "blend is \"%s\"; use one of alpha, add", given);
    }
    return strcmp(given, "add") == 0;
}

void expect_style_part(lua_State *L, int at, StylePart part, Style *style) {
    bool is_given = !lua_isnil(L, at);
    if (part == SIZE) {
        if (is_given) expect_pair(L, at, part, style->size);
        if (!is_given) memset(style->size, 0, sizeof style->size);
    } else if (part == PIVOT) {
        if (is_given) expect_pair(L, at, part, style->pivot);
        if (!is_given) memcpy(style->pivot, PLAIN_STYLE.pivot, sizeof style->pivot);
    } else if (part == REGION) {
        if (is_given) expect_region(L, at, style->region);
        if (!is_given) memset(style->region, 0, sizeof style->region);
    } else {
        bool is_on = part == BLEND ? is_given && expect_adding(L, at) : lua_toboolean(L, at);
        style->options = (style->options & ~bit_of(part)) | (is_on ? bit_of(part) : 0);
    }
}

void push_style_part(lua_State *L, StylePart part, const Style *style) {
    if (part == SIZE) {
        push_vec2(L, style->size[0], style->size[1]);
    } else if (part == PIVOT) {
        push_vec2(L, style->pivot[0], style->pivot[1]);
    } else if (part == BLEND) {
        lua_pushstring(L, style->options & bit_of(part) ? "add" : "alpha");
    } else if (part != REGION) {
        lua_pushboolean(L, style->options & bit_of(part));
    } else if (style->region[2] == 0) {
        lua_pushnil(L);
    } else {
        lua_createtable(L, 4, 0);
        for (int i = 0; i < 4; i++) {
            lua_pushinteger(L, style->region[i]);
            lua_rawseti(L, -2, i + 1);
        }
    }
}

Style read_style(lua_State *L, int table) {
    Style style = PLAIN_STYLE;
    for (StylePart part = 0; part < STYLE_PARTS; part++) {
        if (!push_field(L, table, NAMES[part])) continue;
        expect_style_part(L, lua_gettop(L), part, &style);
        lua_pop(L, 1);
    }
    return style;
}

void ask_style_part(uint32_t id, StylePart part, Style *style) {
    if (part == SIZE || part == PIVOT) {
        cartridge_tuple2_f32_f32_t pair;
        (part == SIZE ? scene_sprite_size : scene_pivot)(id, &pair);
        memcpy(part == SIZE ? style->size : style->pivot, &pair, sizeof pair);
    } else if (part == REGION) {
        cartridge_tuple4_u32_u32_u32_u32_t region;
        scene_region(id, &region);
        memcpy(style->region, &region, sizeof region);
    } else {
        style->options = scene_sprite_options(id);
    }
}

void tell_style_part(uint32_t id, StylePart part, const Style *style) {
    const uint32_t *region = style->region;
    switch (part) {
        case SIZE: scene_set_sprite_size(id, style->size[0], style->size[1]); break;
        case PIVOT: scene_set_pivot(id, style->pivot[0], style->pivot[1]); break;
        case REGION: scene_set_region(id, region[0], region[1], region[2], region[3]); break;
        default: scene_set_sprite_options(id, style->options); break;
    }
}

void check_sprite(lua_State *L, Text texture) {
    if (assets_frame_count(&texture)) return;
    const uint8_t *colon = memchr(texture.ptr, ':', texture.len);
    if (colon) {
        size_t before = colon - texture.ptr;
        bool ends_well = is_plain_name((Text){texture.ptr + before + 1, texture.len - before - 1});
        lua_pushlstring(L, (const char *)texture.ptr, before);
        bool is_made_name =
            ends_well && is_plain_name((Text){(uint8_t *)lua_tostring(L, -1), before});
        lua_pop(L, 1);
        if (is_made_name) return;
    }
    luaL_error(L, "unknown texture \"%s\"", texture.ptr);
}

float expect_anim_speed(lua_State *L, int at) {
    double speed = expect_number(L, at, "anim_speed");
    if (!(speed >= 0 && speed <= 1000)) luaL_error(L, "anim_speed must be from 0 to 1000");
    return speed;
}
