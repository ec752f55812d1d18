// The following camera, particles and easing.
#include "entity.h"
#include "sprite.h"

// In front of a 2D scene, and well within its camera's range.
#define FRONT 50

static int follow(lua_State *L) {
    Entity *target = lua_isnoneornil(L, 1) ? NULL : check_entity(L, 1);
    if (!target || !target->is_in_host) {
        cartridge_feel_unfollow();
        return 0;
    }
    check_options(L, 2);
    check_option_names(L, 2, " lag slack offset bounds ");
    cartridge_tuple2_f32_f32_t slack = {0};
    cartridge_tuple2_f32_f32_t offset = {0};
    float corners[4] = {0};
    if (push_field(L, 2, "slack")) expect_vec2(L, -1, "slack", &slack.f0);
    if (push_field(L, 2, "offset")) expect_vec2(L, -1, "offset", &offset.f0);
    bool has_bounds = floats_field(L, 2, "bounds", corners, 4);
    types_aabb_t bounds = {{corners[0], corners[1], 0}, {corners[2], corners[3], 0}};
    float lag = number_field(L, 2, "lag", 0.15f);
    cartridge_feel_follow(target->id, lag, &slack, &offset, has_bounds ? &bounds : NULL);
    return 0;
}

static int shake(lua_State *L) {
    cartridge_feel_shake(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 0.3));
    return 0;
}

static int start(lua_State *L, int name, Vec3 position, int degrees) {
    Text text = check_text(L, name);
    lua_pushinteger(L, cartridge_feel_emit(&text, &position, luaL_optnumber(L, degrees, 0)));
    return 1;
}

static int emit(lua_State *L) {
    Vec3 position = {luaL_checknumber(L, 2), luaL_checknumber(L, 3), luaL_optnumber(L, 4, FRONT)};
    return start(L, 1, position, 5);
}

static int emit_toward(lua_State *L) {
    Text name = check_text(L, 1);
    Vec3 position = check_vec3(L, 2);
    Vec3 direction = check_vec3(L, 5);
    lua_pushinteger(L, cartridge_feel_emit_toward(&name, &position, &direction));
    return 1;
}

static int emit_here(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    if (!entity->is_in_host) return 0;
    Vec3 position = *position_of(entity);
    uint32_t parent;
    if (scene_parent(entity->id, &parent)) scene_world_position(entity->id, &position);
    position.x += luaL_optnumber(L, 3, 0);
    position.y += luaL_optnumber(L, 4, 0);
    return start(L, 2, position, 5);
}

static int stop(lua_State *L) {
    cartridge_feel_stop_emitting(luaL_checkinteger(L, 1));
    return 0;
}

static int ease(lua_State *L) {
    Text curve = check_text(L, 1);
    lua_Number share = cartridge_feel_ease(&curve, luaL_checknumber(L, 2));
    lua_pushnumber(L, luaL_optnumber(L, 3, 0) * (1 - share) + luaL_optnumber(L, 4, 1) * share);
    return 1;
}

static int between(lua_State *L) {
    lua_pushnumber(L, cartridge_feel_between());
    return 1;
}

const Function FEEL_METHODS[] = {
    {"emit", emit_here, CHANGES | HOST_CHECKS},
    {0},
};

const Function CAMERA_FEEL_FUNCTIONS[] = {
    {"follow", follow, SCENE | CHANGES | HOST_CHECKS},
    {"shake", shake, SCENE | CHANGES | HOST_CHECKS},
    {0},
};

const Function FEEL_FUNCTIONS[] = {
    {"emit", emit, SCENE | CHANGES | HOST_CHECKS},
    {"emit_toward", emit_toward, SCENE | CHANGES | HOST_CHECKS},
    {"stop", stop, CHANGES},
    {"ease", ease, READS | HOST_CHECKS},
    {"between", between, DRAWS},
    {0},
};
