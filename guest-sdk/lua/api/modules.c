// The game's scripts, which the host holds, and `require`.
#include "api.h"

// The registry's key of each module's value by its path. One that is running has a userdata.
static const char MODULES;

// Pushes a script as a function, or else its error. Returns false, with nothing, if there is none.
static bool load_script(lua_State *L, Text path) {
    static const char BYTE_ORDER_MARK[] = "\uFEFF";
    cartridge_list_u8_t file;
    if (!data_script(&path, &file)) return false;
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
    data_scripts(&paths);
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
        const char *errors = push_joined(L, -1, "\n");
        host_fail(errors, strlen(errors));
    }
    lua_pop(L, 1);
}

// What lies on the stack while a module runs.
enum { PATH = 1, VALUES, RUNNING };

// Forgets a module that has failed, so that it runs again when next required.
static int close_running(lua_State *L) {
    push_registered(L, &MODULES);
    lua_getiuservalue(L, 1, 1);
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
    if (lua_rawget(L, VALUES) != LUA_TNIL) {
        if (to_object(L, -1, RUNNING_MODULE)) lua_pushboolean(L, true);
        return 1;
    }
    lua_pop(L, 1);
    if (!load_script(L, to_text(L, PATH))) return 0;
    if (!lua_isfunction(L, -1)) return lua_error(L);

    *(Type *)lua_newuserdatauv(L, sizeof(Type), 1) = RUNNING_MODULE;
    lua_insert(L, RUNNING);
    lua_pushvalue(L, PATH);
    lua_setiuservalue(L, RUNNING, 1);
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
        data_main_script(&given);
        path = strndup((const char *)given.ptr, given.len);
    }
    return path;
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
    return luaL_error(L, "module \"%s\" not found (looked for %s)", name.bytes, path);
}

void run_main_script(lua_State *L) {
    lua_pushcfunction(L, run_once);
    lua_pushstring(L, main_path());
    if (phase == NAMING) {
        // The run itself reports an error, which may come only of there being no run. It also has
        // more fuel, for a script that does much work.
        budget_rehearse();
        lua_pcall(L, 1, 0, 0);
        budget_begin();
    } else {
        call_back(L, 1, 0);
    }
}
