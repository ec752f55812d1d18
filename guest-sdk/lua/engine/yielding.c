// Library functions that call a script's function, written so that it may yield.
#include "engine.h"

static int handled(lua_State *L, int status, lua_KContext context) {
    (void)status;
    (void)context;
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    return 2;
}

// The stack has the handler, and then the call's results or its error.
static int attempted(lua_State *L, int status, lua_KContext context) {
    if (status == LUA_OK || status == LUA_YIELD) {
        lua_pushboolean(L, true);
        lua_replace(L, 1);
        return lua_gettop(L);
    }
    // An error in the handler takes the place of the first.
    return handled(L, lua_pcallk(L, 1, 1, 0, context, handled), context);
}

// Unlike Lua's, it calls the handler after unwinding.
int dialect_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_copy(L, 2, 1);
    lua_replace(L, 2);
    return attempted(L, lua_pcallk(L, lua_gettop(L) - 2, LUA_MULTRET, 0, 0, attempted), 0);
}

static int described(lua_State *L, int status, lua_KContext context) {
    (void)status;
    (void)context;
    return lua_tostring(L, -1) ? 1 : luaL_error(L, "'__tostring' must return a string");
}

int dialect_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__tostring") == LUA_TNIL) {
        luaL_tolstring(L, 1, NULL);
        return 1;
    }
    lua_pushvalue(L, 1);
    lua_callk(L, 1, 1, 0, described);
    return described(L, LUA_OK, 0);
}

// Matching does not depend on the replacements. So in a coroutine `gsub` finds all the matches,
// then calls the function for each, and then puts its answers in.
enum { SUBJECT = 1, PATTERN, REPLACEMENT, MOST, MATCHES };

// Adds a list of the captures to the list that is its upvalue.
static int collect_match(lua_State *L) {
    int count = lua_gettop(L);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    lua_rawseti(L, lua_upvalueindex(1), lua_rawlen(L, lua_upvalueindex(1)) + 1);
    return 0;
}

static int give_answer(lua_State *L) {
    lua_Integer next = lua_tointeger(L, lua_upvalueindex(2)) + 1;
    lua_pushinteger(L, next);
    lua_replace(L, lua_upvalueindex(2));
    lua_rawgeti(L, lua_upvalueindex(1), next);
    return 1;
}

// Calls `plain_gsub` with a replacement that closes over the matches and a counter.
static int substitute(lua_State *L, lua_CFunction replacement) {
    lua_pushcfunction(L, plain_gsub);
    lua_pushvalue(L, SUBJECT);
    lua_pushvalue(L, PATTERN);
    lua_pushvalue(L, MATCHES);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, replacement, 2);
    lua_pushvalue(L, MOST);
    lua_call(L, 4, 2);
    return 2;
}

// Puts the answer in place of each match after the first `done`.
static int answer_matches(lua_State *L, int status, lua_KContext done) {
    for (bool has_answer = status == LUA_YIELD;; has_answer = true) {
        if (has_answer) {
            // False keeps a match as nil does, and leaves no hole in the list.
            if (lua_isnil(L, -1)) lua_pushboolean(L, false);
            lua_rawseti(L, MATCHES, ++done);
        }
        lua_settop(L, MATCHES);
        if (lua_rawgeti(L, MATCHES, done + 1) == LUA_TNIL) return substitute(L, give_answer);
        int count = lua_rawlen(L, -1);
        luaL_checkstack(L, count + 1, "too many captures");
        lua_pushvalue(L, REPLACEMENT);
        for (int i = 1; i <= count; i++) lua_rawgeti(L, MATCHES + 1, i);
        lua_callk(L, count, 1, done, answer_matches);
    }
}

int dialect_gsub(lua_State *L) {
    if (!lua_isfunction(L, REPLACEMENT) || !lua_isyieldable(L)) return plain_gsub(L);
    luaL_checkstring(L, SUBJECT);
    luaL_checkstring(L, PATTERN);
    lua_settop(L, MOST);
    lua_newtable(L);
    substitute(L, collect_match);
    return answer_matches(L, LUA_OK, 0);
}
