// JSON as Lua values. The host has checked the text, so nothing here does.
#include "api.h"

#include <errno.h>

static const char *skip_separators(const char *at) { return at + strspn(at, " \t\r\n,:"); }

static unsigned long read_code_unit(const char *digits) {
    char four[5] = {0};
    memcpy(four, digits, 4);
    return strtoul(four, NULL, 16);
}

// Each of these pushes the value that starts at `at`, and returns what follows it.

static const char *read_string(lua_State *L, const char *at) {
    static const char LETTERS[] = "\"\\/btnfr";
    static const char MEANINGS[] = "\"\\/\b\t\n\f\r";
    Buffer *text = scratch();
    for (at++; *at != '"';) {
        if (*at != '\\') {
            size_t plain = strcspn(at, "\"\\");
            add_bytes(text, at, plain);
            at += plain;
        } else if (at[1] != 'u') {
            add_bytes(text, &MEANINGS[strchr(LETTERS, at[1]) - LETTERS], 1);
            at += 2;
        } else {
            unsigned long code = read_code_unit(at + 2);
            at += 6;
            if ((code & 0xfc00) == 0xd800) {
                code = 0x10000 + ((code & 0x3ff) << 10) + (read_code_unit(at + 2) & 0x3ff);
                at += 6;
            }
            const char *character = lua_pushfstring(L, "%U", (long)code);
            add_bytes(text, character, lua_rawlen(L, -1));
            lua_pop(L, 1);
        }
    }
    push_text(L, text_of(text));
    return at + 1;
}

static const char *read_number(lua_State *L, const char *at) {
    char *end;
    errno = 0;
    long long whole = strtoll(at, &end, 10);
    if (errno == 0 && *end != '.' && *end != 'e' && *end != 'E') {
        lua_pushinteger(L, whole);
    } else {
        lua_pushnumber(L, parse_float(at, &end));
    }
    return end;
}

static const char *read_value(lua_State *L, const char *at);

static const char *read_table(lua_State *L, const char *at) {
    bool is_object = *at == '{';
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    lua_Integer count = 0;
    for (at = skip_separators(at + 1); *at != '}' && *at != ']'; at = skip_separators(at)) {
        if (is_object) {
            at = read_string(L, at);
        } else {
            lua_pushinteger(L, ++count);
        }
        at = read_value(L, at);
        lua_rawset(L, -3);
    }
    return at + 1;
}

static const char *read_value(lua_State *L, const char *at) {
    at = skip_separators(at);
    switch (*at) {
        case '{':
        case '[': return read_table(L, at);
        case '"': return read_string(L, at);
        case 't': lua_pushboolean(L, true); return at + strlen("true");
        case 'f': lua_pushboolean(L, false); return at + strlen("false");
        case 'n': lua_pushnil(L); return at + strlen("null");
        default: return read_number(L, at);
    }
}

void take_json(lua_State *L, Text *json) {
    // As a Lua string it has a terminator.
    take_text(L, json);
    read_value(L, lua_tostring(L, -1));
    lua_remove(L, -2);
}
