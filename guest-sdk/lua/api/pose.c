// An entity's methods for the clips and nodes of its glTF model.
#include "entity.h"

static uint32_t check_id(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    luaL_argcheck(L, entity->is_in_host, 1, "it has left the scene");
    return entity->id;
}

// Leaves the name on the stack.
static Text model_of(lua_State *L, int at) {
    push_value(L, at, MODEL);
    return lua_isnil(L, -1) ? TEXT("") : to_text(L, -1);
}

bool has_model_clip(lua_State *L, int at, Text clip) {
    Text model = model_of(L, at);
    float seconds;
    bool has_it = model.len && pose_clip_length(&model, &clip, &seconds);
    lua_pop(L, 1);
    return has_it;
}

void add_model_clips(lua_State *L, int at) {
    Text model = model_of(L, at);
    Texts names = {0};
    if (model.len) pose_clips(&model, &names);
    lua_pop(L, 1);
    take_texts(L, &names);
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        lua_rawseti(L, -3, lua_rawlen(L, -3) + 1);
    }
    lua_pop(L, 1);
}

static int fade_to(lua_State *L) {
    uint32_t id = check_id(L);
    Text clip = optional_text(L, 2);
    float seconds = luaL_checknumber(L, 3);
    push_value(L, 1, ANIM);
    if (!lua_rawequal(L, 2, -1)) pose_play(id, &clip, seconds, true);
    return 0;
}

static int play_once(lua_State *L) {
    uint32_t id = check_id(L);
    Text clip = check_text(L, 2);
    pose_play(id, &clip, luaL_optnumber(L, 3, 0), false);
    return 0;
}

static int anim_time(lua_State *L) {
    lua_pushnumber(L, pose_time(check_id(L)));
    return 1;
}

static int set_anim_time(lua_State *L) {
    uint32_t id = check_id(L);
    pose_set_time(id, luaL_checknumber(L, 2));
    return 0;
}

static int blend_with(lua_State *L) {
    uint32_t id = check_id(L);
    Text clip = optional_text(L, 2);
    pose_blend(id, &clip, clip.len ? luaL_checknumber(L, 3) : 0);
    return 0;
}

static int play_layer(lua_State *L) {
    uint32_t id = check_id(L);
    Text clip = check_text(L, 2);
    check_options(L, 3);
    check_option_names(L, 3, " node fade loop weight speed ");
    Text node = name_field(L, 3, "node");
    float fade = number_field(L, 3, "fade", 0);
    bool loops = flag_field(L, 3, "loop", false);
    float weight = number_field(L, 3, "weight", 1);
    pose_play_layer(id, &clip, &node, fade, loops, weight, number_field(L, 3, "speed", 1));
    return 0;
}

static int stop_layer(lua_State *L) {
    uint32_t id = check_id(L);
    Text node = optional_text(L, 2);
    pose_stop_layer(id, &node, luaL_optnumber(L, 3, 0));
    return 0;
}

static int layer_clip(lua_State *L) {
    uint32_t id = check_id(L);
    Text node = optional_text(L, 2);
    cartridge_tuple2_string_f32_t layer;
    if (!pose_layer(id, &node, &layer)) {
        lua_pushnil(L);
        return 1;
    }
    take_text(L, &layer.f0);
    lua_pushnumber(L, layer.f1);
    return 2;
}

static int clip_length(lua_State *L) {
    check_entity(L, 1);
    Text clip = check_text(L, 2);
    Text model = model_of(L, 1);
    float seconds;
    if (pose_clip_length(&model, &clip, &seconds)) {
        lua_pushnumber(L, seconds);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int nodes(lua_State *L) {
    check_entity(L, 1);
    Text model = model_of(L, 1);
    Texts names;
    pose_nodes(&model, &names);
    take_texts(L, &names);
    return 1;
}

static int node_visible(lua_State *L) {
    uint32_t id = check_id(L);
    Text node = check_text(L, 2);
    lua_pushboolean(L, pose_node_visible(id, &node));
    return 1;
}

static int set_node_visible(lua_State *L) {
    uint32_t id = check_id(L);
    Text node = check_text(L, 2);
    luaL_checktype(L, 3, LUA_TBOOLEAN);
    pose_set_node_visible(id, &node, lua_toboolean(L, 3));
    return 0;
}

static pose_tuple4_vec3_vec3_vec3_vec3_t node_matrix(lua_State *L) {
    uint32_t id = check_id(L);
    Text node = check_text(L, 2);
    pose_tuple4_vec3_vec3_vec3_vec3_t matrix;
    pose_node_matrix(id, &node, &matrix);
    return matrix;
}

static int node_position(lua_State *L) { return push_vec3(L, node_matrix(L).f3); }

static int node_axes(lua_State *L) {
    pose_tuple4_vec3_vec3_vec3_vec3_t matrix = node_matrix(L);
    push_float_list(L, &matrix.f0.x, 3);
    push_float_list(L, &matrix.f1.x, 3);
    push_float_list(L, &matrix.f2.x, 3);
    return 3;
}

static int attach(lua_State *L) {
    uint32_t id = check_id(L);
    luaL_argexpected(L, !lua_isnoneornil(L, 2), 2, "entity");
    Text node = check_text(L, 3);
    lua_pushvalue(L, 2);
    lua_setfield(L, 1, "parent");
    pose_set_parent_node(id, &node);
    return 0;
}

static int parent_node(lua_State *L) {
    Text node;
    pose_parent_node(check_id(L), &node);
    bool has_one = node.len;
    take_text(L, &node);
    if (!has_one) lua_pushnil(L);
    return 1;
}

const Function POSE_METHODS[] = {
    {"fade_to", fade_to, CHANGES | HOST_CHECKS},
    {"play_once", play_once, CHANGES | HOST_CHECKS},
    {"anim_time", anim_time, 0},
    {"set_anim_time", set_anim_time, CHANGES | HOST_CHECKS},
    {"blend_with", blend_with, CHANGES | HOST_CHECKS},
    {"play_layer", play_layer, CHANGES | HOST_CHECKS},
    {"stop_layer", stop_layer, CHANGES | HOST_CHECKS},
    {"layer_clip", layer_clip, HOST_CHECKS},
    {"clip_length", clip_length, 0},
    {"nodes", nodes, 0},
    {"node_visible", node_visible, HOST_CHECKS},
    {"set_node_visible", set_node_visible, CHANGES | HOST_CHECKS},
    {"node_position", node_position, HOST_CHECKS},
    {"node_axes", node_axes, HOST_CHECKS},
    {"attach", attach, CHANGES | HOST_CHECKS},
    {"parent_node", parent_node, 0},
    {0},
};
