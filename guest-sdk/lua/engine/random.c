// `math.random`. The generator lives in the guest, so that a script can seed it, and can draw from
// it in `game.draw`.
#include "engine.h"

#include <string.h>

static uint64_t words[4];

// SplitMix64.
void random_seed(uint64_t seed) {
    for (int i = 0; i < 4; i++) {
        uint64_t word = seed += 0x9e3779b97f4a7c15u;
        word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9u;
        word = (word ^ word >> 27) * 0x94d049bb133111ebu;
        words[i] = word ^ word >> 31;
    }
}

uint64_t random_next(void) {
    uint64_t drawn = __builtin_rotateleft64(words[1] * 5, 7) * 9;
    uint64_t shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = __builtin_rotateleft64(words[3], 45);
    return drawn;
}

int dialect_random(lua_State *L) {
    int count = lua_gettop(L);
    uint64_t drawn = random_next();
    if (count == 0) {
        lua_pushnumber(L, (drawn >> 11) * 0x1p-53);
        return 1;
    }
    if (count > 2) return luaL_error(L, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(L, drawn);
        return 1;
    }
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low;
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    while ((drawn & mask) > span) drawn = random_next();
    lua_pushinteger(L, (drawn & mask) + (uint64_t)low);
    return 1;
}

int dialect_randomseed(lua_State *L) {
    uint64_t seed = 0;
    if (lua_isinteger(L, 1)) {
        seed = lua_tointeger(L, 1);
    } else if (!lua_isnoneornil(L, 1)) {
        double number = luaL_checknumber(L, 1);
        memcpy(&seed, &number, sizeof seed);
    }
    random_seed(seed);
    return 0;
}
