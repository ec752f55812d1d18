// The game's scripts, which the host holds, and `require`.
#include "api.h"

#include <strings.h>

// The registry's key of each module's value by its path. One that is running has a userdata.
static const char MODULES;

// Pushes a script as a function, or else its error. Returns false, with nothing, if there is none.
static bool load_script(lua_State *L, Text path) {
    static const char BYTE_ORDER_MARK[] = "\uFEFF";
    cartridge_list_u8_t file;
    if (!cartridge_data_script(&path, &file)) return false;
    const char *source = (const char *)file.ptr;
    const char *end = source + file.len;
    if (file.len >= 3 && memcmp(source, BYTE_ORDER_MARK, 3) == 0) source += 3;
    if (source < end && *source == '#') {
        while (source < end && *source != '\n') source++;
    }
    lua_pushliteral(L, "@");
    push_text(L, path);
    lua_concat(L, 2);
    const char *name = lua_tostring(L, -1);
    if (file.len >= 2 && file.ptr[0] + file.ptr[1] == 0xff + 0xfe) {
        lua_pushfstring(L, "%s:1: the file is in UTF-16; save it as UTF-8", name + 1);
    } else if (source < end && *source == LUA_SIGNATURE[0]) {
        lua_pushfstring(L, "%s:1: the file is compiled Lua; use its source", name + 1);
    } else if (luaL_loadbufferx(L, source, end - source, name, "t") == LUA_ERRRUN) {
        // The parser's own limit on nesting gives no place.
        lua_pushfstring(L, "%s: it is nested too deeply", name + 1);
        lua_remove(L, -2);
    }
    lua_remove(L, -2);
    cartridge_list_u8_free(&file);
    return true;
}

void check_scripts(lua_State *L) {
    enum { MOST_ERRORS = 100 };
    Texts paths;
    cartridge_data_scripts(&paths);
    lua_newtable(L);
    for (size_t i = 0; i < paths.len && lua_rawlen(L, -1) < MOST_ERRORS; i++) {
        log_note(&paths.ptr[i]);
        load_script(L, paths.ptr[i]);
        if (lua_isfunction(L, -1)) {
            lua_pop(L, 1);
        } else {
            lua_rawseti(L, -2, lua_rawlen(L, -2) + 1);
        }
    }
    cartridge_list_string_free(&paths);
    if (lua_rawlen(L, -1) > 0) {
        const char *errors =
            lua_pushfstring(L, "its scripts have errors:\n%s", push_joined(L, -1, "\n"));
        host_fail(errors, strlen(errors));
    }
    lua_pop(L, 1);
}

// What lies on the stack while a module runs.
enum { PATH = 1, VALUES, RUNNING };
// The user values of RUNNING.
enum { ITS_PATH = 1, ITS_THREAD };

// Asks that of the userdata at the top. A coroutine that fails closes nothing until it is told to.
static bool is_still_running(lua_State *L) {
    lua_getiuservalue(L, -1, ITS_THREAD);
    return lua_status(lua_tothread(L, -1)) <= LUA_YIELD;
}

// Forgets a module that has failed, so that it runs again when next required.
static int close_running(lua_State *L) {
    push_registered(L, &MODULES);
    lua_getiuservalue(L, 1, ITS_PATH);
    lua_pushvalue(L, -1);
    lua_rawget(L, -3);
    if (!lua_rawequal(L, -1, 1)) return 0;
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_rawset(L, -3);
    return 0;
}

static int keep_result(lua_State *L, int status, lua_KContext context) {
    (void)status;
    (void)context;
    if (lua_isnil(L, -1)) lua_pushboolean(L, true);
    lua_pushvalue(L, PATH);
    lua_pushvalue(L, -2);
    lua_rawset(L, VALUES);
    return 1;
}

// Gives the value of the module whose path is the one argument, or nothing if there is none.
static int run_once(lua_State *L) {
    push_registered(L, &MODULES);
    lua_pushvalue(L, PATH);
    bool has_begun = lua_rawget(L, VALUES) != LUA_TNIL;
    if (has_begun && !to_object(L, -1, RUNNING_MODULE)) return 1;
    if (has_begun && is_still_running(L)) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_settop(L, VALUES);
    if (!load_script(L, to_text(L, PATH))) return 0;
    if (!lua_isfunction(L, -1)) return lua_error(L);

    *(Type *)lua_newuserdatauv(L, sizeof(Type), ITS_THREAD) = RUNNING_MODULE;
    lua_insert(L, RUNNING);
    lua_pushvalue(L, PATH);
    lua_setiuservalue(L, RUNNING, ITS_PATH);
    lua_pushthread(L);
    lua_setiuservalue(L, RUNNING, ITS_THREAD);
    if (luaL_newmetatable(L, "module")) {
        lua_pushcfunction(L, close_running);
        lua_setfield(L, -2, "__close");
    }
    lua_setmetatable(L, RUNNING);
    lua_pushvalue(L, PATH);
    lua_pushvalue(L, RUNNING);
    lua_rawset(L, VALUES);
    lua_toclose(L, RUNNING);
    lua_callk(L, 0, 1, 0, keep_result);
    return keep_result(L, LUA_OK, 0);
}

static const char *main_path(void) {
    static char *path;
    if (!path) {
        Text given;
        cartridge_data_main_script(&given);
        path = strndup((const char *)given.ptr, given.len);
    }
    return path;
}

// Some systems would find a file whose name differs only in letter case.
static const char *push_case_hint(lua_State *L, const char *path) {
    Texts paths;
    cartridge_data_scripts(&paths);
    take_texts(L, &paths);
    for (lua_Unsigned i = 1; lua_rawgeti(L, -1, i) == LUA_TSTRING; i++) {
        const char *other = lua_tostring(L, -1);
        if (strcasecmp(other, path) == 0)
            return lua_pushfstring(L, "; the letter case of %s differs", other);
        lua_pop(L, 1);
    }
    return lua_pushliteral(L, "");
}

int require_module(lua_State *L) {
    static Buffer name;
    name.length = 0;
    add_string(&name, luaL_gsub(L, luaL_checkstring(L, 1), ".", "/"));
    add_bytes(&name, "", 1);
    const char *folder_end = strrchr(main_path(), '/');
    lua_pushlstring(L, main_path(), folder_end ? folder_end + 1 - main_path() : 0);
    lua_pushfstring(L, "%s%s.lua", lua_tostring(L, -1), name.bytes);
    lua_replace(L, PATH);
    lua_settop(L, PATH);
    if (run_once(L)) return 1;
    const char *path = lua_tostring(L, PATH);
    const char *hint = push_case_hint(L, path);
    return luaL_error(L, "module \"%s\" not found (looked for %s)%s", name.bytes, path, hint);
}

// An error that any run would meet fails the load. Any other is left for the run to report.
static int fail_if_certain(lua_State *L) {
    uint64_t drawn = random_next();
    random_seed(0);
    bool has_drawn = drawn != random_next();
    return has_guessed || has_drawn || budget_is_cut() ? 1 : fail_with_traceback(L);
}

bool run_main_script(lua_State *L) {
    if (phase == NAMING) lua_pushcfunction(L, fail_if_certain);
    lua_pushcfunction(L, run_once);
    lua_pushstring(L, main_path());
    if (phase != NAMING) {
        call_back(L, 1, 0);
        return true;
    }
    // A run has more fuel, for a script that does much work.
    budget_rehearse();
    bool has_ended = lua_pcall(L, 1, 0, -3) == LUA_OK;
    budget_begin();
    return has_ended;
}
