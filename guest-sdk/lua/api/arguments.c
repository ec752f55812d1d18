// Values from a script: arguments, which convert as Lua's do, and fields, which are strict.
#include "api.h"

#include <math.h>

enum { LONGEST_NAME = 256 };
// How far the box of a rectangle reaches each way along z, as a sprite's does.
enum { FLAT_REACH = 100 };

size_t decode_character(const uint8_t *at, const uint8_t *end, uint32_t *code) {
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = *at < 0x80 ? 1 : *at < 0xc0 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    if (length == 0 || length > (size_t)(end - at) || *at > 0xf4) return 0;
    uint32_t value = length == 1 ? *at : *at & (0x7f >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80) return 0;
        value = value << 6 | (at[i] & 0x3f);
    }
    if (value < LEAST[length] || value > 0x10ffff || (value & ~0x7ffu) == 0xd800) return 0;
    if (code) *code = value;
    return length;
}

void add_mended(Buffer *buffer, Text text, const char *replacement) {
    const uint8_t *end = text.ptr + text.len;
    for (const uint8_t *at = text.ptr; at < end;) {
        size_t length = decode_character(at, end, NULL);
        if (length) {
            add_bytes(buffer, at, length);
        } else {
            add_string(buffer, replacement);
        }
        at += length ? length : 1;
    }
}

Text to_text(lua_State *L, int at) {
    Text text;
    text.ptr = (uint8_t *)lua_tolstring(L, at, &text.len);
    const uint8_t *end = text.ptr + text.len;
    const uint8_t *next = text.ptr;
    size_t length;
    while (next < end && (length = *next < 0x80 ? 1 : decode_character(next, end, NULL))) {
        next += length;
    }
    if (next == end) return text;

    static Buffer mended;
    mended.length = 0;
    add_mended(&mended, text, "\uFFFD");
    at = lua_absindex(L, at);
    push_text(L, text_of(&mended));
    lua_replace(L, at);
    return (Text){(uint8_t *)lua_tostring(L, at), mended.length};
}

Text check_text(lua_State *L, int argument) {
    luaL_checkstring(L, argument);
    return to_text(L, argument);
}

Text optional_text(lua_State *L, int argument) {
    return lua_isnoneornil(L, argument) ? TEXT("") : check_text(L, argument);
}

Text to_name(lua_State *L, int at) {
    Text name = to_text(L, at);
    if (name.len > LONGEST_NAME) {
        luaL_error(L, "a name of %d bytes is too long; the most is %d", (int)name.len,
                   LONGEST_NAME);
    }
    return name;
}

Text check_name(lua_State *L, int argument) {
    luaL_checkstring(L, argument);
    return to_name(L, argument);
}

bool is_plain_name(Text text) {
    const char *name = (const char *)text.ptr;
    return text.len > 0 && text.len <= 64 && *name != '_' && *name != '-' &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-") == text.len;
}

Vec3 check_vec3(lua_State *L, int argument) {
    Vec3 vector;
    vector.x = luaL_checknumber(L, argument);
    vector.y = luaL_checknumber(L, argument + 1);
    vector.z = luaL_checknumber(L, argument + 2);
    return vector;
}

int32_t check_int32(lua_State *L, int argument) {
    lua_Integer number = luaL_checkinteger(L, argument);
    return number < INT32_MIN ? INT32_MIN : number > INT32_MAX ? INT32_MAX : number;
}

uint32_t check_count(lua_State *L, int argument) {
    int32_t count = check_int32(L, argument);
    luaL_argcheck(L, count >= 0, argument, "it is negative");
    return count;
}

static Color unpack_color(uint32_t rgb, uint32_t alpha) {
    return (Color){(rgb >> 16 & 255) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f,
                   alpha / 255.0f};
}

Color to_color(lua_State *L, int at) {
    Color color = {1, 1, 1, 1};
    int type = lua_type(L, at);
    if (type == LUA_TNONE || type == LUA_TNIL) return color;
    if (type == LUA_TTABLE) {
        expect_floats(L, at, "a colour", &color.r, lua_rawlen(L, at) == 4 ? 4 : 3);
        return color;
    }
    if (type == LUA_TNUMBER) {
        int is_whole;
        lua_Integer rgb = lua_tointegerx(L, at, &is_whole);
        if (is_whole) return unpack_color(rgb, 255);
    } else if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(L, at, &length);
        bool is_hex = *text == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == length - 1;
        uint32_t digits = is_hex ? strtoul(text + 1, NULL, 16) : 0;
        if (is_hex && length == 7) return unpack_color(digits, 255);
        if (is_hex && length == 9) return unpack_color(digits >> 8, digits & 255);
    }
    luaL_error(L, "bad colour %s; use \"#rrggbb\", \"#rrggbbaa\", 0xrrggbb or {r, g, b}",
               luaL_tolstring(L, at, NULL));
    return color;
}

uint32_t color_word(Color color) {
    float parts[] = {color.a, color.r, color.g, color.b};
    uint32_t word = 0;
    for (int i = 0; i < 4; i++) word = word << 8 | (int)(fminf(fmaxf(parts[i], 0), 1) * 255 + 0.5f);
    return word;
}

static void mistyped(lua_State *L, int at, const char *what, const char *wanted) {
    luaL_error(L, "%s must be %s, got %s", what, wanted, luaL_typename(L, at));
}

void expect_type(lua_State *L, int at, int type, const char *what) {
    if (lua_type(L, at) == type) return;
    at = lua_absindex(L, at);
    mistyped(L, at, what, lua_pushfstring(L, "a %s", lua_typename(L, type)));
}

double expect_number(lua_State *L, int at, const char *what) {
    expect_type(L, at, LUA_TNUMBER, what);
    return lua_tonumber(L, at);
}

int32_t expect_integer(lua_State *L, int at, const char *what) {
    if (lua_type(L, at) != LUA_TNUMBER) mistyped(L, at, what, "an integer");
    if (!lua_isinteger(L, at)) {
        luaL_error(L, "%s must be an integer, got %f", what, lua_tonumber(L, at));
    }
    lua_Integer number = lua_tointeger(L, at);
    if (number != (int32_t)number) luaL_error(L, "%s must fit in 32 bits, got %I", what, number);
    return number;
}

void expect_floats(lua_State *L, int at, const char *what, float *floats, int count) {
    bool is_table = lua_istable(L, at);
    for (int i = 0; i < count; i++) {
        if (!is_table || lua_rawgeti(L, at, i + 1) != LUA_TNUMBER) {
            luaL_error(L, "%s must be a list of %d numbers", what, count);
        }
        floats[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
}

Vec3 expect_vec3(lua_State *L, int at, const char *what) {
    Vec3 vector;
    expect_floats(L, at, what, &vector.x, 3);
    return vector;
}

types_aabb_t expect_box(lua_State *L, int at, const char *what) {
    types_aabb_t box;
    expect_type(L, at, LUA_TTABLE, what);
    at = lua_absindex(L, at);
    if (lua_rawlen(L, at) == 4) {
        float sides[4];
        expect_floats(L, at, what, sides, 4);
        box = (types_aabb_t){{sides[0], sides[1], -FLAT_REACH}, {sides[2], sides[3], FLAT_REACH}};
    } else {
        const char *corner = "each corner of a hitbox, {min, max},";
        lua_rawgeti(L, at, 1);
        box.min = expect_vec3(L, -1, corner);
        lua_rawgeti(L, at, 2);
        box.max = expect_vec3(L, -1, corner);
        lua_pop(L, 2);
    }
    for (int axis = 0; axis < 3; axis++) {
        float least = (&box.min.x)[axis];
        float greatest = (&box.max.x)[axis];
        if (!isfinite(least) || !isfinite(greatest)) luaL_error(L, "%s must be finite", what);
        if (least > greatest) luaL_error(L, "%s has its min above its max", what);
    }
    return box;
}

void check_options(lua_State *L, int argument) {
    lua_settop(L, argument);
    if (lua_isnil(L, argument)) {
        lua_newtable(L);
        lua_replace(L, argument);
    }
    luaL_checktype(L, argument, LUA_TTABLE);
}

bool push_field(lua_State *L, int table, const char *name) {
    table = lua_absindex(L, table);
    lua_pushstring(L, name);
    if (lua_rawget(L, table) != LUA_TNIL) return true;
    lua_pop(L, 1);
    return false;
}

float number_field(lua_State *L, int table, const char *name, float otherwise) {
    if (!push_field(L, table, name)) return otherwise;
    float number = expect_number(L, -1, name);
    lua_pop(L, 1);
    return number;
}

int32_t integer_field(lua_State *L, int table, const char *name, int32_t otherwise) {
    if (!push_field(L, table, name)) return otherwise;
    int32_t number = expect_integer(L, -1, name);
    lua_pop(L, 1);
    return number;
}

bool flag_field(lua_State *L, int table, const char *name, bool otherwise) {
    if (!push_field(L, table, name)) return otherwise;
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

bool floats_field(lua_State *L, int table, const char *name, float *floats, int count) {
    if (!push_field(L, table, name)) return false;
    expect_floats(L, -1, name, floats, count);
    lua_pop(L, 1);
    return true;
}

Vec3 vec3_field(lua_State *L, int table, const char *name, Vec3 otherwise) {
    floats_field(L, table, name, &otherwise.x, 3);
    return otherwise;
}

Color color_field(lua_State *L, int table, const char *name) {
    if (!push_field(L, table, name)) return (Color){1, 1, 1, 1};
    Color color = to_color(L, -1);
    lua_pop(L, 1);
    return color;
}

Text name_field(lua_State *L, int table, const char *name) {
    if (!push_field(L, table, name)) return TEXT("");
    expect_type(L, -1, LUA_TSTRING, name);
    return to_name(L, -1);
}

int choice_field(lua_State *L, int table, const char *name, const char *const *choices) {
    const char *given = (const char *)name_field(L, table, name).ptr;
    if (!*given) return 0;
    for (int i = 0; choices[i]; i++) {
        if (strcmp(given, choices[i]) == 0) return i;
    }
    lua_pushfstring(L, "%s", choices[0]);
    while (*++choices) lua_pushfstring(L, "%s, %s", lua_tostring(L, -1), *choices);
    return luaL_error(L, "%s is \"%s\"; use one of %s", name, given, lua_tostring(L, -1));
}

void check_option_names(lua_State *L, int table, const char *known) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) continue;
        const char *name = lua_tostring(L, -2);
        size_t length = strlen(name);
        const char *found = length ? strstr(known, name) : NULL;
        while (found && (found == known || found[-1] != ' ' || found[length] != ' ')) {
            found = strstr(found + 1, name);
        }
        if (found) continue;
        luaL_where(L, 1);
        lua_pushfstring(L, "there is no option \"%s\" (known: [%s])", name, known);
        lua_concat(L, 2);
        warn_once(L);
    }
}
