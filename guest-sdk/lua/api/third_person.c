// Rays at the scene's meshes, and the chasing camera: parts of `scene` and `camera`.
#include "entity.h"

typedef cartridge_tuple2_f32_f32_t Pair;
typedef cartridge_tuple3_f32_f32_f32_t Angles;

static int raycast(lua_State *L) {
    enum { OPTIONS = 7 };
    Vec3 origin = check_vec3(L, 1);
    Vec3 direction = check_vec3(L, 4);
    check_options(L, OPTIONS);
    check_option_names(L, OPTIONS, " reach tags ignore ");
    float reach = number_field(L, OPTIONS, "reach", 1e9f);
    // A script may say `math.huge`.
    if (reach > 1e9f) reach = 1e9f;
    uint32_t ignore = ignored_field(L, OPTIONS);
    rays_tuple4_vec3_f32_vec3_tuple2_entity_string_t hit;
    if (!rays_cast(&origin, &direction, reach, ignore, tags_field(L, OPTIONS), &hit)) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 8);
    set_number(L, "x", hit.f0.x);
    set_number(L, "y", hit.f0.y);
    set_number(L, "z", hit.f0.z);
    set_number(L, "distance", hit.f1);
    set_number(L, "nx", hit.f2.x);
    set_number(L, "ny", hit.f2.y);
    set_number(L, "nz", hit.f2.z);
    if (hit.f3.f0) {
        push_entity(L, hit.f3.f0);
    } else {
        take_text(L, &hit.f3.f1);
    }
    lua_setfield(L, -2, hit.f3.f0 ? "entity" : "terrain");
    return 1;
}

static Angles get_angles(void) {
    Angles angles;
    cartridge_feel_angles(&angles);
    return angles;
}

static int chase(lua_State *L) {
    Entity *target = lua_isnoneornil(L, 1) ? NULL : check_entity(L, 1);
    if (!target || !target->is_in_host) {
        cartridge_feel_unfollow();
        return 0;
    }
    check_options(L, 2);
    check_option_names(L, 2, " distance height shoulder lag yaw pitch min_pitch max_pitch tags ");
    Pair offset = {number_field(L, 2, "shoulder", 0), number_field(L, 2, "height", 1.5f)};
    Pair pitches = {number_field(L, 2, "min_pitch", -30), number_field(L, 2, "max_pitch", 75)};
    float distance = number_field(L, 2, "distance", 6);
    float lag = number_field(L, 2, "lag", 0.1f);
    Angles now = get_angles();
    float yaw = number_field(L, 2, "yaw", now.f0);
    float pitch = number_field(L, 2, "pitch", now.f1);
    cartridge_feel_chase(target->id, distance, &offset, lag, &pitches, tags_field(L, 2));
    cartridge_feel_aim(yaw, pitch, distance);
    return 0;
}

static int angles(lua_State *L) {
    Angles now = get_angles();
    return push_floats(L, &now.f0, 3);
}

static int aim(lua_State *L) {
    Angles now = get_angles();
    cartridge_feel_aim(luaL_optnumber(L, 1, now.f0), luaL_optnumber(L, 2, now.f1),
                       luaL_optnumber(L, 3, now.f2));
    return 0;
}

static int turn(lua_State *L) {
    cartridge_feel_turn(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 0));
    return 0;
}

static int relative(lua_State *L) {
    Vec3 way;
    cartridge_feel_relative(luaL_checknumber(L, 1), luaL_checknumber(L, 2), &way);
    return push_floats(L, (float[]){way.x, way.z}, 2);
}

const Function SCENE_RAY_FUNCTIONS[] = {
    {"raycast", raycast, SCENE | HOST_CHECKS},
    {0},
};

const Function CAMERA_CHASE_FUNCTIONS[] = {
    {"chase", chase, SCENE | CHANGES | HOST_CHECKS}, {"angles", angles, SCENE},
    {"aim", aim, SCENE | CHANGES | HOST_CHECKS},     {"turn", turn, SCENE | CHANGES | HOST_CHECKS},
    {"relative", relative, SCENE | HOST_CHECKS},     {0},
};
