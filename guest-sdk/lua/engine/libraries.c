// Lua's libraries, unchanged, as one unit; and the choice of their functions that the dialect has.
#define LUA_LIB
#include "engine.h"

#include <math.h>

#include "arithmetic.h"
#include "lualib.h"

static int resume_thread(lua_State *thread, lua_State *from, int arguments, int *results) {
    running_thread = thread;
    int status = lua_resume(thread, from, arguments, results);
    running_thread = from;
    return status;
}

#include "lauxlib.c"
#include "lbaselib.c"
#include "ltablib.c"
#include "lutf8lib.c"

// A pattern can backtrack until the fuel ends, and takes no steps. Each attempt passes an
// `l_unlikely`, so every so many of those tell the host the script's line.
static inline void count_attempt(void) {
    static uint16_t attempts;
    if (++attempts == 0) note_place(running_thread);
}

#pragma push_macro("l_unlikely")
#undef l_unlikely
#define l_unlikely(condition) (count_attempt(), luai_unlikely(condition))
// A plain `%d` is common, and slow in the C library.
#undef l_sprintf
#define l_sprintf(text, size, format, value)                               \
    (strcmp(format, LUA_INTEGER_FMT) ? snprintf(text, size, format, value) \
                                     : print_integer(text, (int64_t)(value)))
#include "lstrlib.c"
#pragma pop_macro("l_unlikely")

#define lua_resume resume_thread
#define lua_closethread(thread, from) (keep_traceback(from, thread), lua_closethread(thread, from))
#include "lcorolib.c"

#define sin exact_sin
#define cos exact_cos
#define tan exact_tan
#define asin exact_asin
#define acos exact_acos
#define atan2 exact_atan2
#define exp exact_exp
#include "lmathlib.c"

const lua_CFunction NEXT = luaB_next;
const lua_CFunction NEXT_ITEM = ipairsaux;

int plain_gsub(lua_State *L) { return str_gsub(L); }

static int dialect_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    bool has_base = !lua_isnoneornil(L, 2);
    lua_pushnumber(L, has_base ? exact_log_in_base(x, luaL_checknumber(L, 2)) : exact_log(x));
    return 1;
}

static int dialect_collectgarbage(lua_State *L) {
    lua_pushinteger(L, 0);
    return 1;
}

static int dialect_running(lua_State *L) {
    bool is_main = lua_pushthread(L);
    if (is_main) lua_pushnil(L);
    lua_pushboolean(L, is_main);
    return 2;
}

// Listed whole, so that nothing links the functions that read files.
static const luaL_Reg BASE[] = {
    {"assert", luaB_assert},
    {"collectgarbage", dialect_collectgarbage},
    {"error", luaB_error},
    {"getmetatable", luaB_getmetatable},
    {"ipairs", luaB_ipairs},
    {"next", luaB_next},
    {"pairs", luaB_pairs},
    {"pcall", luaB_pcall},
    {"rawequal", luaB_rawequal},
    {"rawget", luaB_rawget},
    {"rawlen", luaB_rawlen},
    {"rawset", luaB_rawset},
    {"select", luaB_select},
    {"setmetatable", luaB_setmetatable},
    {"tonumber", luaB_tonumber},
    {"tostring", dialect_tostring},
    {"type", luaB_type},
    {"xpcall", dialect_xpcall},
    {NULL, NULL},
};

static int open_base(lua_State *L) {
    lua_pushglobaltable(L);
    luaL_setfuncs(L, BASE, 0);
    lua_pushliteral(L, LUA_VERSION);
    lua_setfield(L, -2, "_VERSION");
    return 1;
}

// Lua's own would seed its generator from a clock.
static int open_math(lua_State *L) {
    luaL_newlib(L, mathlib);
    lua_pushnumber(L, PI);
    lua_setfield(L, -2, "pi");
    lua_pushnumber(L, HUGE_VAL);
    lua_setfield(L, -2, "huge");
    lua_pushinteger(L, LUA_MAXINTEGER);
    lua_setfield(L, -2, "maxinteger");
    lua_pushinteger(L, LUA_MININTEGER);
    lua_setfield(L, -2, "mininteger");
    return 1;
}

static const luaL_Reg LIBRARIES[] = {
    {LUA_GNAME, open_base},     {"coroutine", luaopen_coroutine}, {"math", open_math},
    {"string", luaopen_string}, {"table", luaopen_table},         {"utf8", luaopen_utf8},
};

// The functions that are replaced, or with NULL removed.
static const struct {
    const char *library;
    luaL_Reg function;
} CHANGES[] = {
    {"coroutine", {"running", dialect_running}},
    {"math", {"log", dialect_log}},
    {"math", {"random", dialect_random}},
    {"math", {"randomseed", dialect_randomseed}},
    {"string", {"dump", NULL}},
    {"string", {"gsub", dialect_gsub}},
    {"string", {"pack", NULL}},
    {"string", {"packsize", NULL}},
    {"string", {"unpack", NULL}},
    {"table", {"sort", dialect_sort}},
};

lua_State *engine_open(void) {
    // A cycle writes to every page that it visits, and rollback copies those. So it is spread over
    // a dozen times as much allocation as Lua's default would take.
    enum { COLLECTOR_SPEED = 8 };
    lua_State *L = running_thread = lua_newstate(engine_allocate, NULL);
    lua_atpanic(L, fail_with_traceback);
    lua_gc(L, LUA_GCINC, 0, COLLECTOR_SPEED, 0);
    for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++) {
        luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].func, true);
    }
    for (size_t i = 0; i < sizeof CHANGES / sizeof *CHANGES; i++) {
        lua_getglobal(L, CHANGES[i].library);
        if (CHANGES[i].function.func) {
            lua_pushcfunction(L, CHANGES[i].function.func);
        } else {
            lua_pushnil(L);
        }
        lua_setfield(L, -2, CHANGES[i].function.name);
        lua_pop(L, 1);
    }
    lua_settop(L, 0);
    return L;
}
