// The table `vitrine.terrain`. Each function's first argument is a terrain's name.
#include "api.h"

// The numbers of a list, in a userdata that stays on the stack.
static cartridge_list_u32_t check_heights(lua_State *L, int argument) {
    luaL_checktype(L, argument, LUA_TTABLE);
    size_t count = lua_rawlen(L, argument);
    float *heights = lua_newuserdatauv(L, count * sizeof(float), 0);
    expect_floats(L, argument, "heights", heights, count);
    return (cartridge_list_u32_t){(uint32_t *)heights, count};
}

static int create(lua_State *L) {
    enum { HEIGHTS = 4, OPTIONS };
    Text name = check_text(L, 1);
    check_options(L, OPTIONS);
    cartridge_list_u32_t heights = check_heights(L, HEIGHTS);
    Buffer *words = scratch();
    add_word(words, TERRAIN_CREATE_SPACING);
    add_float(words, number_field(L, OPTIONS, "spacing", 1));
    Vec3 center = vec3_field(L, OPTIONS, "center", (Vec3){0, 0, 0});
    add_word(words, TERRAIN_CREATE_CENTRE);
    add_floats(words, &center, 3);
    // The host works out the defaults of the rest.
    if (push_field(L, OPTIONS, "chunk")) {
        add_word(words, TERRAIN_CREATE_CHUNK_SIZE);
        add_word(words, expect_integer(L, -1, "chunk"));
    }
    if (push_field(L, OPTIONS, "levels")) {
        add_word(words, TERRAIN_CREATE_LEVELS);
        add_word(words, expect_integer(L, -1, "levels"));
    }
    if (push_field(L, OPTIONS, "detail_distance")) {
        add_word(words, TERRAIN_CREATE_DETAIL_DISTANCE);
        add_float(words, expect_number(L, -1, "detail_distance"));
    }
    cartridge_list_u32_t settings = words_of(words);
    terrain_create(&name, check_count(L, 2), check_count(L, 3), &heights, &settings);
    return 0;
}

static int remove_terrain(lua_State *L) {
    Text name = check_text(L, 1);
    terrain_remove(&name);
    return 0;
}

static void add_switch(lua_State *L, Buffer *words, const char *field, uint32_t tag) {
    if (!push_field(L, 2, field)) return;
    add_word(words, tag);
    add_word(words, lua_toboolean(L, -1));
}

static int configure(lua_State *L) {
    Text name = check_text(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    Buffer *words = scratch();
    add_switch(L, words, "visible", TERRAIN_CONFIGURE_VISIBLE);
    add_switch(L, words, "smooth_map", TERRAIN_CONFIGURE_MAP_FILTER);
    add_switch(L, words, "smooth_layers", TERRAIN_CONFIGURE_LAYER_FILTER);
    cartridge_list_u32_t settings = words_of(words);
    terrain_configure(&name, &settings);
    return 0;
}

static int set_splat_map(lua_State *L) {
    Text name = check_text(L, 1);
    Text texture = optional_text(L, 2);
    terrain_set_splat_map(&name, &texture);
    return 0;
}

static int set_layer(lua_State *L) {
    Text name = check_text(L, 1);
    lua_Integer layer = luaL_checkinteger(L, 2);
    luaL_argcheck(L, layer >= 1 && layer <= 4, 2, "layers count from 1 to 4");
    Text texture = optional_text(L, 3);
    terrain_set_layer(&name, layer - 1, &texture, luaL_optnumber(L, 4, 1), luaL_optnumber(L, 5, 1));
    return 0;
}

static terrain_area_t check_area(lua_State *L) {
    return (terrain_area_t){check_count(L, 2), check_count(L, 3), check_count(L, 4),
                            check_count(L, 5)};
}

static int heights(lua_State *L) {
    Text name = check_text(L, 1);
    terrain_area_t area = check_area(L);
    cartridge_list_u32_t found;
    terrain_heights(&name, &area, &found);
    push_float_list(L, (float *)found.ptr, found.len);
    cartridge_list_u32_free(&found);
    return 1;
}

static int set_heights(lua_State *L) {
    Text name = check_text(L, 1);
    terrain_area_t area = check_area(L);
    cartridge_list_u32_t given = check_heights(L, 6);
    lua_pushinteger(L, terrain_set_heights(&name, &area, &given));
    return 1;
}

static int height(lua_State *L) {
    Text name = check_text(L, 1);
    lua_pushnumber(L, terrain_height(&name, luaL_checknumber(L, 2), luaL_checknumber(L, 3)));
    return 1;
}

static int normal(lua_State *L) {
    Text name = check_text(L, 1);
    Vec3 found;
    terrain_normal(&name, luaL_checknumber(L, 2), luaL_checknumber(L, 3), &found);
    return push_vec3(L, found);
}

static int raycast(lua_State *L) {
    enum { REACH = 8 };
    Text name = check_text(L, 1);
    Vec3 origin = check_vec3(L, 2);
    Vec3 direction = check_vec3(L, 5);
    float reach = luaL_optnumber(L, REACH, 0);
    Vec3 hit;
    if (terrain_raycast(&name, &origin, &direction, lua_isnoneornil(L, REACH) ? NULL : &reach,
                        &hit)) {
        return push_vec3(L, hit);
    }
    lua_pushnil(L);
    return 1;
}

static int level(lua_State *L) {
    Text name = check_text(L, 1);
    lua_pushinteger(L, terrain_level(&name, check_count(L, 2)));
    return 1;
}

const Function TERRAIN_FUNCTIONS[] = {
    {"create", create, CHANGES | HOST_CHECKS},
    {"remove", remove_terrain, CHANGES | HOST_CHECKS},
    {"configure", configure, CHANGES | HOST_CHECKS},
    {"set_splat_map", set_splat_map, CHANGES | HOST_CHECKS},
    {"set_layer", set_layer, CHANGES | HOST_CHECKS},
    {"heights", heights, READS | HOST_CHECKS},
    {"set_heights", set_heights, CHANGES | HOST_CHECKS},
    {"height", height, READS | HOST_CHECKS},
    {"normal", normal, READS | HOST_CHECKS},
    {"raycast", raycast, READS | HOST_CHECKS},
    {"level", level, DRAWS | HOST_CHECKS},
    {0},
};
