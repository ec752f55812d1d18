// Values for a script.
#include "api.h"

void push_text(lua_State *L, Text text) { lua_pushlstring(L, (const char *)text.ptr, text.len); }

void take_text(lua_State *L, Text *text) {
    push_text(L, *text);
    cartridge_string_free(text);
}

void take_texts(lua_State *L, Texts *texts) {
    lua_createtable(L, texts->len, 0);
    for (size_t i = 0; i < texts->len; i++) {
        push_text(L, texts->ptr[i]);
        lua_rawseti(L, -2, i + 1);
    }
    cartridge_list_string_free(texts);
}

int raise_text(lua_State *L, Text *error) {
    take_text(L, error);
    return luaL_error(L, "%s", lua_tostring(L, -1));
}

int push_floats(lua_State *L, const float *floats, int count) {
    for (int i = 0; i < count; i++) lua_pushnumber(L, floats[i]);
    return count;
}

int push_vec3(lua_State *L, Vec3 vector) { return push_floats(L, &vector.x, 3); }

int push_box(lua_State *L, types_aabb_t box) {
    push_vec3(L, box.min);
    push_vec3(L, box.max);
    return 6;
}

int push_integers(lua_State *L, lua_Integer first, lua_Integer second) {
    lua_pushinteger(L, first);
    lua_pushinteger(L, second);
    return 2;
}

void push_float_list(lua_State *L, const float *floats, int count) {
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, floats[i]);
        lua_rawseti(L, -2, i + 1);
    }
}

void set_number(lua_State *L, const char *field, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, field);
}

void set_integer(lua_State *L, const char *field, lua_Integer number) {
    lua_pushinteger(L, number);
    lua_setfield(L, -2, field);
}

void set_flag(lua_State *L, const char *field, bool flag) {
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, field);
}

void sort_keys(lua_State *L) {
    int table = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) continue;
        lua_pushvalue(L, -2);
        lua_rawseti(L, table + 1, lua_rawlen(L, table + 1) + 1);
    }
    lua_replace(L, table);
    lua_pushcfunction(L, dialect_sort);
    lua_pushvalue(L, table);
    lua_call(L, 1, 0);
}

const char *push_joined(lua_State *L, int list, const char *separator) {
    Buffer *joined = scratch();
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, list); i++) {
        if (i > 1) add_string(joined, separator);
        lua_rawgeti(L, list, i);
        add_string(joined, lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    push_text(L, text_of(joined));
    return lua_tostring(L, -1);
}
