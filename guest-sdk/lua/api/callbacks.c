// The globals that a script sees, and calling its functions.
#include "entity.h"

const char GAME, KINDS, ENGINE, INVARIANTS;

void host_fail(const char *message, size_t length) {
    static Buffer valid;
    add_mended(&valid, (Text){(uint8_t *)message, length}, "?");
    Text text = text_of(&valid);
    log_fail(&text);
    __builtin_trap();
}

void host_note(const char *place, size_t length) {
    // A path that was too long has been cut, perhaps inside a character.
    if (length > 3 && memcmp(place, "...", 3) == 0) {
        do {
            place++;
            length--;
        } while (*place == '.' || (*place & 0xc0) == 0x80);
    }
    if (length) log_note(&(Text){(uint8_t *)place, length});
}

void call_back(lua_State *L, int arguments, int results) {
    int function = lua_gettop(L) - arguments;
    lua_pushcfunction(L, fail_with_traceback);
    lua_insert(L, function);
    // Only an error too deep for the handler to run comes back.
    if (lua_pcall(L, arguments, results, function) != LUA_OK) fail_with_traceback(L);
    lua_remove(L, function);
    check_awaited_clip(L);
}

static int trace(lua_State *L) {
    Text event = check_text(L, 1);
    Buffer *fields = scratch();
    if (!lua_isnoneornil(L, 2)) {
        luaL_checktype(L, 2, LUA_TTABLE);
        luaL_argcheck(L, !is_list(L, 2), 2, "the fields need names, and this is a list");
        add_traced(L, fields, 2);
    }
    Text json = text_of(fields);
    trace_emit(&event, &json);
    return 0;
}

static int invariant(lua_State *L) {
    luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    push_registered(L, &INVARIANTS);
    lua_insert(L, 1);
    lua_rawset(L, 1);
    return 0;
}

static const Function GLOBAL_FUNCTIONS[] = {
    {"invariant", invariant, 0},
    {"print", print_values, 0},
    {"require", require_module, 0},
    {"trace", trace, CHANGES},
    {0},
};

typedef struct {
    const char *name;
    const Function *functions;
} Library;

static const Library GLOBAL_LIBRARIES[] = {
    {"camera", CAMERA_FUNCTIONS},
    {"hud", HUD_FUNCTIONS},
    {"hud", HUD_TEXT_FUNCTIONS},
    {"input", INPUT_FUNCTIONS},
    {"map", MAP_FUNCTIONS},
    {"mesh", MESH_FUNCTIONS},
    {"save", SAVE_FUNCTIONS},
    {"scene", SCENE_FUNCTIONS},
    {"volume", VOLUME_FUNCTIONS},
    {"world", WORLD_FUNCTIONS},
    {"camera", CAMERA_FEEL_FUNCTIONS},
    {"camera", CAMERA_CHASE_FUNCTIONS},
    {"scene", SCENE_RAY_FUNCTIONS},
    {"map", MAP_MOTION_FUNCTIONS},
    {"scene", SCENE_MOTION_FUNCTIONS},
};

// These share one global, so that they take no name from a game that was written without them.
static const Library VITRINE_LIBRARIES[] = {
    {"assets", ASSETS_FUNCTIONS},   {"data", DATA_FUNCTIONS}, {"draw", DRAW_FUNCTIONS},
    {"effects", EFFECTS_FUNCTIONS}, {"run", RUN_FUNCTIONS},   {"sound", SOUND_FUNCTIONS},
    {"terrain", TERRAIN_FUNCTIONS}, {"view", VIEW_FUNCTIONS}, {"feel", FEEL_FUNCTIONS},
};

static const Library SPRITE_LIBRARIES[] = {{"assets", SHEET_FUNCTIONS},
                                           {"draw", DRAW_SPRITE_FUNCTIONS}};

// Sets each in the table at the top of the stack.
static void set_libraries(lua_State *L, const Library *libraries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        luaL_getsubtable(L, -1, libraries[i].name);
        set_functions(L, libraries[i].functions);
        lua_pop(L, 1);
    }
}

static void set_registered(lua_State *L, const char *name, const void *key) {
    push_registered(L, key);
    lua_setfield(L, -2, name);
}

void open_api(lua_State *L) {
    lua_pushglobaltable(L);
    set_functions(L, GLOBAL_FUNCTIONS);
    set_registered(L, "engine", &ENGINE);
    set_registered(L, "game", &GAME);
    set_registered(L, "kinds", &KINDS);
    set_libraries(L, GLOBAL_LIBRARIES, COUNT(GLOBAL_LIBRARIES));
    luaL_getsubtable(L, -1, "vitrine");
    set_libraries(L, VITRINE_LIBRARIES, COUNT(VITRINE_LIBRARIES));
    set_libraries(L, SPRITE_LIBRARIES, COUNT(SPRITE_LIBRARIES));
    set_libraries(L, &(Library){"physics", PHYSICS_FUNCTIONS}, 1);
    lua_getglobal(L, "hud");
    set_functions(L, HUD_SPRITE_FUNCTIONS);
    open_vec2(L);
    define_entity_type(L);
    define_type(L, "mesh", MESH_METHODS);
    define_type(L, "volume", VOLUME_METHODS);
    lua_settop(L, 0);
}
