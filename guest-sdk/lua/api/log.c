// What a script logs.
#include "api.h"

// Below the default of the limit `log_bytes`, which would end the run. It counts 32 more a line.
enum { MOST_BYTES = 200 << 10, LINE_BYTES = 32 };

static size_t written;

void begin_log(void) { written = 0; }

void write_line(log_level_t level, Text line) {
    if (phase == NAMING || written > MOST_BYTES) return;
    written += line.len + LINE_BYTES;
    if (written > MOST_BYTES) {
        log_write(LOG_LEVEL_WARNING, &TEXT("the rest of this tick's output is dropped"));
    } else {
        log_write(level, &line);
    }
}

void warn_once(lua_State *L) {
    enum { MOST_WARNINGS = 100 };
    static const char WARNED;
    static int count;
    push_registered(L, &WARNED);
    lua_pushvalue(L, -2);
    if (lua_rawget(L, -2) == LUA_TNIL && count < MOST_WARNINGS) {
        count++;
        lua_pushvalue(L, -3);
        lua_pushboolean(L, true);
        lua_rawset(L, -4);
        write_line(LOG_LEVEL_WARNING, to_text(L, -3));
    }
    lua_pop(L, 3);
}

int print_values(lua_State *L) {
    luaL_Buffer line;
    int count = lua_gettop(L);
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    write_line(LOG_LEVEL_INFO, to_text(L, -1));
    return 0;
}
