// Tables of functions, when each may be called, and the types of userdata.
#include "api.h"

Phase phase;
bool has_guessed;

void check_playing(lua_State *L) {
    if (phase == DRAWING) luaL_error(L, "game.draw may only read; make this change in an update");
    if (phase == OBSERVING) luaL_error(L, "an invariant may only read");
}

static int call_checked(lua_State *L) {
    const Function *called = lua_touserdata(L, lua_upvalueindex(1));
    int needs = called->needs;
    if (needs & SCENE && phase < PLAYING) {
        return luaL_error(L, "there is no scene yet; call '%s' from game.init on", called->name);
    }
    if (needs & DRAWS && phase != DRAWING) {
        return luaL_error(L, "'%s' works only in game.draw", called->name);
    }
    if (phase == NAMING && needs & (READS | CHANGES)) {
        has_guessed = true;
        return needs & READS ? luaL_error(L, "there is no run yet") : 0;
    }
    if (needs & CHANGES) check_playing(L);
    if (needs & HOST_CHECKS) note_place(L);
    return called->function(L);
}

void set_functions(lua_State *L, const Function *functions) {
    for (; functions->name; functions++) {
        if (functions->needs) {
            lua_pushlightuserdata(L, (void *)functions);
            lua_pushcclosure(L, call_checked, 1);
        } else {
            lua_pushcfunction(L, functions->function);
        }
        lua_setfield(L, -2, functions->name);
    }
}

void define_type(lua_State *L, const char *name, const Function *methods) {
    luaL_newmetatable(L, name);
    lua_newtable(L);
    set_functions(L, methods);
    lua_setfield(L, -2, "__index");
}

void *to_object(lua_State *L, int at, Type type) {
    Type *object = lua_touserdata(L, at);
    return object && *object == type ? object : NULL;
}

void *check_object(lua_State *L, int argument, Type type, const char *name) {
    void *object = to_object(L, argument, type);
    if (!object) luaL_typeerror(L, argument, name);
    return object;
}

void push_registered(lua_State *L, const void *key) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}
