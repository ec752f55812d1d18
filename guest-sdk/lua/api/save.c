// The table `save`.
#include "api.h"

static Text check_save_name(lua_State *L) {
    Text name = check_text(L, 1);
    if (!is_plain_name(name)) {
        luaL_error(L,
                   "bad save name \"%s\"; use up to 64 of a-z, 0-9, _ and -, starting with a "
                   "letter or a digit",
                   name.ptr);
    }
    return name;
}

static int write_save(lua_State *L) {
    Text name = check_save_name(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    Buffer *out = scratch();
    add_saved(L, out, 2);
    Text json = text_of(out);
    Text error;
    if (saves_write_exact(&name, &json, &error)) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    take_text(L, &error);
    return 2;
}

static int read_save(lua_State *L) {
    Text name = check_save_name(L);
    Text json;
    has_guessed = true;
    if (phase != NAMING && saves_read_exact(&name, &json)) {
        take_json(L, &json);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int remove_save(lua_State *L) {
    Text name = check_save_name(L);
    Text json;
    if (saves_read_exact(&name, &json)) {
        cartridge_string_free(&json);
        saves_remove(&name);
    } else {
        // The host emits this only for a save that exists.
        const char *fields = lua_pushfstring(L, "{\"name\":\"%s\"}", name.ptr);
        trace_emit(&TEXT("save_remove"), &TEXT(fields));
    }
    lua_pushboolean(L, true);
    return 1;
}

static int list_saves(lua_State *L) {
    Texts names = {0};
    has_guessed = true;
    if (phase != NAMING) saves_names(&names);
    take_texts(L, &names);
    return 1;
}

const Function SAVE_FUNCTIONS[] = {
    {"write", write_save, CHANGES | HOST_CHECKS},
    {"read", read_save, 0},
    {"remove", remove_save, CHANGES},
    {"list", list_saves, 0},
    {0},
};
