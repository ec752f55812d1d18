// The table `vitrine.run`.
#include "api.h"

static int seed(lua_State *L) {
    lua_pushinteger(L, run_seed());
    return 1;
}

static int tick_rate(lua_State *L) {
    lua_pushnumber(L, run_tick_rate());
    return 1;
}

static int bounds(lua_State *L) {
    types_aabb_t box;
    run_bounds(&box);
    return push_box(L, box);
}

static int set_title(lua_State *L) {
    Text title = check_text(L, 1);
    run_set_title(&title);
    return 0;
}

static int quit(lua_State *L) {
    (void)L;
    run_quit();
    return 0;
}

static int write_log(lua_State *L) {
    static const char *const LEVELS[] = {"debug", "info", "warning", "error", NULL};
    log_level_t level = luaL_checkoption(L, 1, NULL, LEVELS);
    write_line(level, check_text(L, 2));
    return 0;
}

// As the import `random.below`, which other languages use, on this guest's generator.
static int random_below_bound(lua_State *L) {
    lua_Integer given = luaL_checkinteger(L, 1);
    luaL_argcheck(L, given > 0, 1, "the bound must be at least 1");
    uint64_t bound = given;
    unsigned __int128 product;
    do {
        product = (unsigned __int128)random_next() * bound;
    } while ((uint64_t)product < -bound % bound);
    lua_pushinteger(L, product >> 64);
    return 1;
}

const Function RUN_FUNCTIONS[] = {
    {"seed", seed, READS},
    {"tick_rate", tick_rate, READS},
    {"bounds", bounds, READS},
    {"set_title", set_title, CHANGES},
    {"quit", quit, CHANGES},
    {"log", write_log, 0},
    {"random_below", random_below_bound, 0},
    {0},
};
