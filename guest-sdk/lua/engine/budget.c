// The steps that a callback may take, and the messages with which a run ends.
#include "engine.h"

#include <string.h>

enum { MOST_STEPS = 20000000, MOST_REHEARSED_STEPS = 300000, STEPS_BETWEEN_CHECKPOINTS = 1024 };

// The registry's keys for the last error that left a coroutine, and its traceback.
static const char KEPT_ERROR, KEPT_TRACEBACK;

lua_State *running_thread;
int32_t steps_to_checkpoint = STEPS_BETWEEN_CHECKPOINTS;
// The callback's steps, as of the last checkpoint.
static int32_t steps;
static bool is_rehearsal;

// The countdown goes on from one callback to the next, so that many short ones are noted too.
void budget_begin(void) {
    steps = steps_to_checkpoint - STEPS_BETWEEN_CHECKPOINTS;
    is_rehearsal = false;
}

void budget_rehearse(void) { is_rehearsal = true; }

bool budget_is_cut(void) { return is_rehearsal && steps >= MOST_REHEARSED_STEPS; }

// Writes `file:line` of the innermost script. It allocates nothing, and leaves the stack alone.
static size_t write_place(lua_State *L, char place[LUA_IDSIZE + NUMBER_BYTES]) {
    lua_Debug call;
    for (int level = 0; lua_getstack(L, level, &call); level++) {
        lua_getinfo(L, "Sl", &call);
        if (call.currentline <= 0) continue;
        char *end = stpcpy(place, call.short_src);
        *end++ = ':';
        return end - place + print_integer(end, call.currentline);
    }
    return 0;
}

void note_place(lua_State *L) {
    char place[LUA_IDSIZE + NUMBER_BYTES];
    host_note(place, write_place(L, place));
}

// Ends the run with the traceback at the top of the stack, whose tabs a terminal would be shown as
// escapes.
static _Noreturn void fail_indented(lua_State *L) {
    const char *message = luaL_gsub(L, lua_tostring(L, -1), "\n\t", "\n  ");
    host_fail(message, strlen(message));
}

void budget_checkpoint(lua_State *L) {
    steps_to_checkpoint = STEPS_BETWEEN_CHECKPOINTS;
    if (budget_is_cut()) {
        // Every later step raises too, so no `pcall` can keep the script going.
        steps_to_checkpoint = 1;
        lua_pushnil(L);
        lua_error(L);
    }
    steps += STEPS_BETWEEN_CHECKPOINTS;
    if (steps <= MOST_STEPS) {
        note_place(L);
        return;
    }
    char place[LUA_IDSIZE + NUMBER_BYTES];
    place[write_place(L, place)] = '\0';
    // The top may lie among the running function's registers, which it will not need again.
    lua_checkstack(L, LUA_MINSTACK);
    lua_pushfstring(
        L, "%s: a callback took over %d steps; end the loop, or spread its work over ticks", place,
        MOST_STEPS);
    luaL_traceback(L, L, lua_tostring(L, -1), 0);
    fail_indented(L);
}

void keep_traceback(lua_State *L, lua_State *coroutine) {
    if (lua_gettop(coroutine) == 0 || lua_type(coroutine, -1) != LUA_TSTRING) return;
    lua_pushlstring(L, lua_tostring(coroutine, -1), lua_rawlen(coroutine, -1));
    lua_rawsetp(L, LUA_REGISTRYINDEX, &KEPT_ERROR);
    luaL_traceback(L, coroutine, NULL, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &KEPT_TRACEBACK);
}

// Pushes the text of the error at `at`, with its place if it has none of its own.
static const char *push_message(lua_State *L, int at) {
    if (lua_type(L, at) == LUA_TSTRING) return lua_pushstring(L, lua_tostring(L, at));
    char place[LUA_IDSIZE + NUMBER_BYTES];
    place[write_place(L, place)] = '\0';
    if (lua_isnumber(L, at) || luaL_getmetafield(L, at, "__tostring") != LUA_TNIL) {
        return lua_pushfstring(L, "%s: %s", place, luaL_tolstring(L, at, NULL));
    }
    return lua_pushfstring(L, "%s: (error object is a %s value)", place, luaL_typename(L, at));
}

int fail_with_traceback(lua_State *L) {
    static const char HEADING[] = "stack traceback:";
    const char *message = push_message(L, lua_gettop(L));
    luaL_traceback(L, L, NULL, 1);
    const char *calls = lua_tostring(L, -1) + strlen(HEADING);

    // An error from `coroutine.wrap` began in the coroutine, whose calls come first.
    const char *inner = HEADING;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &KEPT_ERROR) == LUA_TSTRING &&
        strstr(message, lua_tostring(L, -1))) {
        lua_rawgetp(L, LUA_REGISTRYINDEX, &KEPT_TRACEBACK);
        inner = lua_tostring(L, -1);
    }
    bool has_calls = *calls || inner != HEADING;
    lua_pushfstring(L, has_calls ? "%s\n%s%s" : "%s", message, inner, calls);
    fail_indented(L);
}
