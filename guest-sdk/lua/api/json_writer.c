// Lua values as JSON: leniently for the trace, and strictly for a save. Metamethods play no part.
#include "entity.h"

#include <math.h>

enum { DEEPEST_TRACED = 16, DEEPEST_SAVED = 64, LARGEST_SAVE = 1 << 20 };

static void add_escape(Buffer *out, uint32_t code) {
    static const char SHORT[] = "\"\\\b\t\n\f\r";
    static const char LETTERS[] = "\"\\btnfr";
    const char *known = code && code < 0x80 ? strchr(SHORT, code) : NULL;
    char escape[] = {'\\', known ? LETTERS[known - SHORT] : 'u', 0, 0, 0, 0};
    for (int i = 0; i < 4; i++) escape[5 - i] = "0123456789abcdef"[code >> 4 * i & 15];
    add_bytes(out, escape, known ? 2 : 6);
}

// Adds a string's characters with the trace's escapes. Returns whether all were UTF-8.
static bool add_characters(lua_State *L, Buffer *out, int at) {
    size_t length;
    const uint8_t *next = (const uint8_t *)lua_tolstring(L, at, &length);
    const uint8_t *end = next + length;
    const uint8_t *plain = next;
    bool is_valid = true;
    while (next < end) {
        uint32_t code = *next;
        size_t size = code < 0x80 ? 1 : decode_character(next, end, &code);
        bool is_escaped = code < ' ' || code == '"' || code == '\\' || code == '<' || code == '>' ||
                          code == '&' || code == 0x2028 || code == 0x2029;
        if (size && !is_escaped) {
            next += size;
            continue;
        }
        add_bytes(out, plain, next - plain);
        add_escape(out, size ? code : 0xfffd);
        is_valid &= size > 0;
        plain = next += size ? size : 1;
    }
    add_bytes(out, plain, next - plain);
    return is_valid;
}

static bool add_quoted(lua_State *L, Buffer *out, int at) {
    add_string(out, "\"");
    bool is_valid = add_characters(L, out, at);
    add_string(out, "\"");
    return is_valid;
}

// Adds a boolean or a finite number, and returns false for anything else.
static bool add_scalar(lua_State *L, Buffer *out, int at) {
    char text[NUMBER_BYTES];
    if (lua_isboolean(L, at)) {
        add_string(out, lua_toboolean(L, at) ? "true" : "false");
    } else if (lua_isinteger(L, at)) {
        add_bytes(out, text, print_integer(text, lua_tointeger(L, at)));
    } else if (lua_type(L, at) == LUA_TNUMBER && isfinite(lua_tonumber(L, at))) {
        add_bytes(out, text, print_shortest(text, lua_tonumber(L, at)));
    } else {
        return false;
    }
    return true;
}

bool is_list(lua_State *L, int at) {
    lua_Unsigned length = lua_rawlen(L, at);
    if (length == 0) return false;
    at = lua_absindex(L, at);
    lua_Unsigned keys = 0;
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) keys++;
    return keys == length;
}

typedef void AddValue(lua_State *L, Buffer *out, int depth);

// Adds the list at the top of the stack.
static void add_items(lua_State *L, Buffer *out, int depth, AddValue *add_value) {
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, -1); i++) {
        add_string(out, i == 1 ? "[" : ",");
        lua_rawgeti(L, -1, i);
        add_value(L, out, depth + 1);
    }
    add_string(out, "]");
}

// Pushes a key that is not a string as `tostring` writes it.
static void push_key_text(lua_State *L, int key) {
    if (to_object(L, key, ENTITY)) {
        push_entity_text(L, key);
    } else if (lua_isnumber(L, key) || lua_isboolean(L, key)) {
        luaL_tolstring(L, key, NULL);
    } else {
        lua_pushfstring(L, "%s: %p", luaL_typename(L, key), lua_topointer(L, key));
    }
}

static AddValue add_traced_top;

// Adds the table at the top of the stack. The host sorts its keys, and refuses a repeated one.
static void add_traced_object(lua_State *L, Buffer *out, int depth) {
    int table = lua_gettop(L);
    int seen = table + 1;
    lua_pushnil(L);
    add_string(out, "{");
    size_t start = out->length;
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, seen + 1)) {
        int key = seen + 1;
        if (lua_type(L, key) != LUA_TSTRING) {
            if (lua_isnil(L, seen)) {
                lua_newtable(L);
                lua_replace(L, seen);
            }
            // Keys such as 1 and "1" read alike. The string's value is shown, or else the first.
            push_key_text(L, key);
            key = lua_gettop(L);
            lua_pushvalue(L, key);
            if (lua_rawget(L, table) != LUA_TNIL) continue;
            lua_pushvalue(L, key);
            if (lua_rawget(L, seen) != LUA_TNIL) continue;
            lua_pushvalue(L, key);
            lua_pushboolean(L, true);
            lua_rawset(L, seen);
        }
        if (out->length > start) add_string(out, ",");
        add_quoted(L, out, key);
        add_string(out, ":");
        lua_pushvalue(L, seen + 2);
        add_traced_top(L, out, depth + 1);
    }
    add_string(out, "}");
    lua_settop(L, table);
}

// Pops a value and adds it.
static void add_traced_top(lua_State *L, Buffer *out, int depth) {
    int type = lua_type(L, -1);
    if (type == LUA_TSTRING) {
        add_quoted(L, out, -1);
    } else if (type == LUA_TNUMBER || type == LUA_TBOOLEAN) {
        double number = lua_tonumber(L, -1);
        if (!add_scalar(L, out, -1)) {
            add_string(out, isnan(number) ? "\"NaN\"" : number > 0 ? "\"+Inf\"" : "\"-Inf\"");
        }
    } else if (type == LUA_TNIL) {
        add_string(out, "null");
    } else if (type == LUA_TTABLE && depth < DEEPEST_TRACED) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        if (is_list(L, -1)) {
            add_items(L, out, depth, add_traced_top);
        } else {
            add_traced_object(L, out, depth);
        }
    } else if (to_object(L, -1, ENTITY)) {
        add_string(out, "\"entity ");
        push_identity(L, -1, NAME);
        add_characters(L, out, -1);
        lua_pop(L, 1);
        add_string(out, "\"");
    } else {
        add_string(out, "\"");
        add_string(out, lua_typename(L, type));
        add_string(out, "\"");
    }
    lua_pop(L, 1);
}

void add_traced(lua_State *L, Buffer *out, int at) {
    lua_pushvalue(L, at);
    add_traced_top(L, out, 0);
}

static AddValue add_saved_top;

static void add_saved_string(lua_State *L, Buffer *out) {
    if (!add_quoted(L, out, -1)) luaL_error(L, "a save cannot hold a string that is not UTF-8");
}

static void add_saved_object(lua_State *L, Buffer *out, int depth) {
    int table = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) continue;
        luaL_error(L, "a table in a save must be a list or have only string keys, not the %s %s",
                   luaL_typename(L, table + 1), luaL_tolstring(L, table + 1, NULL));
    }
    lua_pushvalue(L, table);
    sort_keys(L);
    add_string(out, "{");
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, table + 1); i++) {
        if (i > 1) add_string(out, ",");
        lua_rawgeti(L, table + 1, i);
        add_saved_string(L, out);
        add_string(out, ":");
        lua_rawget(L, table);
        add_saved_top(L, out, depth + 1);
    }
    add_string(out, "}");
    lua_pop(L, 1);
}

static void add_saved_top(lua_State *L, Buffer *out, int depth) {
    int type = lua_type(L, -1);
    if (type == LUA_TSTRING) {
        add_saved_string(L, out);
    } else if (type == LUA_TTABLE) {
        if (depth == DEEPEST_SAVED) {
            luaL_error(L, "a save may nest %d tables deep; does one hold itself?", DEEPEST_SAVED);
        }
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        if (is_list(L, -1)) {
            add_items(L, out, depth, add_saved_top);
        } else {
            add_saved_object(L, out, depth);
        }
    } else if (!add_scalar(L, out, -1)) {
        const char *what = type == LUA_TNUMBER ? "number that is not finite" : luaL_typename(L, -1);
        luaL_error(L, "a save cannot hold a %s", what);
    }
    if (out->length > LARGEST_SAVE) luaL_error(L, "a save may take at most 1 MiB");
    lua_pop(L, 1);
}

void add_saved(lua_State *L, Buffer *out, int at) {
    lua_pushvalue(L, at);
    add_saved_top(L, out, 0);
}
