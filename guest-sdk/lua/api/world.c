// The table `world`.
#include "entity.h"

static int name(lua_State *L) {
    Text text;
    if (phase >= PLAYING && worlds_current(&text)) {
        take_text(L, &text);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static void check_world(lua_State *L) {
    // Only a load changes the answer.
    static uint32_t asked_in;
    static bool has_world;
    if (asked_in != scenes_loaded) {
        name(L);
        has_world = !lua_isnil(L, -1);
        lua_pop(L, 1);
        asked_in = scenes_loaded;
    }
    if (!has_world) luaL_error(L, "no world is loaded");
}

static int load(lua_State *L) {
    Text wanted = check_text(L, 1);
    int32_t x = lua_isnoneornil(L, 2) ? 0 : check_int32(L, 2);
    int32_t z = lua_isnoneornil(L, 3) ? 0 : check_int32(L, 3);
    worlds_list_newborn_t newborns;
    Text error;
    Texts kinds;
    worlds_kinds_in(&wanted, &kinds);
    check_kinds(L, "world", wanted, &kinds);
    copy_entities(L);
    if (!worlds_load(&wanted, x, z, &newborns, &error)) return raise_text(L, &error);
    enter_scene(L, newborns.ptr, newborns.len);
    return 0;
}

static int focus(lua_State *L) {
    check_world(L);
    Vec3 point = check_vec3(L, 1);
    worlds_focus(point.x, point.z);
    return 0;
}

static int height(lua_State *L) {
    check_world(L);
    lua_pushnumber(L, worlds_height(luaL_checknumber(L, 1), luaL_checknumber(L, 2)));
    return 1;
}

static int water(lua_State *L) {
    check_world(L);
    float level;
    if (worlds_water(luaL_checknumber(L, 1), luaL_checknumber(L, 2), &level)) {
        lua_pushnumber(L, level);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int cell(lua_State *L) {
    check_world(L);
    cartridge_tuple2_s32_s32_t found;
    worlds_cell(luaL_checknumber(L, 1), luaL_checknumber(L, 2), &found);
    return push_integers(L, found.f0, found.f1);
}

static int focus_cell(lua_State *L) {
    check_world(L);
    cartridge_tuple2_s32_s32_t found;
    worlds_focus_cell(&found);
    return push_integers(L, found.f0, found.f1);
}

static int chunks(lua_State *L) {
    check_world(L);
    cartridge_list_tuple2_s32_s32_t loaded;
    worlds_chunks(&loaded);
    lua_createtable(L, loaded.len, 0);
    for (size_t i = 0; i < loaded.len; i++) {
        lua_createtable(L, 0, 2);
        set_integer(L, "x", loaded.ptr[i].f0);
        set_integer(L, "z", loaded.ptr[i].f1);
        lua_rawseti(L, -2, i + 1);
    }
    cartridge_list_tuple2_s32_s32_free(&loaded);
    return 1;
}

const Function WORLD_FUNCTIONS[] = {
    {"name", name, 0},
    {"load", load, SCENE | CHANGES},
    {"focus", focus, CHANGES},
    {"height", height, 0},
    {"water", water, 0},
    {"cell", cell, 0},
    {"focus_cell", focus_cell, 0},
    {"chunks", chunks, 0},
    {0},
};
