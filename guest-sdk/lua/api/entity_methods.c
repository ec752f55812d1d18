// An entity's methods, as in `e:move(1, 0, 0)`.
#include "entity.h"

static int position(lua_State *L) { return push_vec3(L, *position_of(check_entity(L, 1))); }

static int place(lua_State *L, Entity *entity, Vec3 to) {
    check_playing(L);
    entity->position = to;
    entity->knows_position = true;
    if (entity->is_in_host) scene_set_position(entity->id, &entity->position);
    return 0;
}

static int set_position(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    return place(L, entity, check_planar(L, 2, position_of(entity)->z));
}

static int move(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Vec3 by = check_planar(L, 2, 0);
    Vec3 from = *position_of(entity);
    return place(L, entity, (Vec3){from.x + by.x, from.y + by.y, from.z + by.z});
}

static int scale(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    if (entity->is_in_host) scene_scale(entity->id, &entity->scale);
    return push_vec3(L, entity->scale);
}

static int set_scale(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    entity->scale = check_planar(L, 2, 1);
    if (entity->is_in_host) scene_set_scale(entity->id, &entity->scale);
    return 0;
}

static int rotation(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    if (entity->is_in_host) scene_rotation_degrees(entity->id, &entity->degrees);
    return push_vec3(L, entity->degrees);
}

static int set_rotation(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    entity->degrees = check_vec3(L, 2);
    if (entity->is_in_host) scene_set_rotation_degrees(entity->id, &entity->degrees);
    return 0;
}

static int world_position(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    if (entity->is_in_host) scene_world_position(entity->id, &entity->world_position);
    return push_vec3(L, entity->world_position);
}

static int bounds(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    if (entity->is_in_host) entity->has_bounds = scene_bounds(entity->id, &entity->bounds);
    if (entity->has_bounds) return push_box(L, entity->bounds);
    lua_pushnil(L);
    return 1;
}

static int slice(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Text name = check_text(L, 2);
    types_aabb_t box;
    if (entity->is_in_host && scene_slice_box(entity->id, &name, &box)) {
        push_float_list(L, (float[]){box.min.x, box.min.y, box.max.x, box.max.y}, 4);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// The place of the string at an index in the list at the top of the stack, or 0.
static lua_Unsigned find_in_list(lua_State *L, int at) {
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        bool is_same = lua_rawequal(L, -1, at);
        lua_pop(L, 1);
        if (is_same) return i;
    }
    return 0;
}

// Pushes the copy of the entity's tags, and finds the one that is argument 2.
static lua_Unsigned find_copied_tag(lua_State *L) {
    push_value(L, 1, TAGS);
    return find_in_list(L, 2);
}

static int has_tag(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Text tag = check_text(L, 2);
    lua_pushboolean(L, entity->is_in_host ? scene_has_tag(entity->id, &tag) : find_copied_tag(L));
    return 1;
}

static int add_tag(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Text tag = check_name(L, 2);
    if (entity->is_in_host) {
        scene_add_tag(entity->id, &tag);
    } else if (!find_copied_tag(L)) {
        lua_pushvalue(L, 2);
        lua_rawseti(L, -2, lua_rawlen(L, -2) + 1);
    }
    return 0;
}

static int remove_tag(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Text tag = check_name(L, 2);
    if (entity->is_in_host) {
        scene_remove_tag(entity->id, &tag);
        return 0;
    }
    for (lua_Unsigned at = find_copied_tag(L); at && at <= lua_rawlen(L, -1); at++) {
        lua_rawgeti(L, -1, at + 1);
        lua_rawseti(L, -2, at);
    }
    return 0;
}

static int tags(lua_State *L) {
    check_entity(L, 1);
    push_value(L, 1, TAGS);
    lua_newtable(L);
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, -2); i++) {
        lua_rawgeti(L, -2, i);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

static int overlapping(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Text tag = optional_text(L, 2);
    scene_list_entity_t found = {0};
    if (entity->is_in_host && lua_isnoneornil(L, 2)) {
        scene_overlapping(entity->id, &found);
    } else if (entity->is_in_host) {
        scene_overlapping_tagged(entity->id, &tag, &found);
    }
    take_entities(L, &found);
    return 1;
}

static int children(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    scene_list_entity_t found = {0};
    if (entity->is_in_host) scene_children(entity->id, &found);
    take_entities(L, &found);
    return 1;
}

static void push_clips(lua_State *L, const Entity *entity) {
    Texts names = {0};
    if (entity->is_in_host) scene_clips(entity->id, &names);
    take_texts(L, &names);
}

static int clips(lua_State *L) {
    push_clips(L, check_entity(L, 1));
    add_model_clips(L, 1);
    lua_pushcfunction(L, dialect_sort);
    lua_pushvalue(L, -2);
    lua_call(L, 1, 0);
    return 1;
}

// The registry's key of the entity whose clip is still to be checked, and of where that was set.
static const char AWAITED;
static bool is_awaiting;

#define MOST_CLIPS_LISTED 16

// Raises that the entity at an index lacks a clip. `place` is a file and a line.
static void raise_no_clip(lua_State *L, int at, const char *clip, const char *place) {
    lua_pushcfunction(L, clips);
    lua_pushvalue(L, at);
    lua_call(L, 1, 1);
    const char *known = "none";
    if (lua_rawlen(L, -1) > MOST_CLIPS_LISTED) {
        known = "many, which `vitrine inspect` lists";
    } else if (lua_rawlen(L, -1)) {
        known = push_joined(L, -1, ", ");
    }
    lua_pushfstring(L, "%s\"%s\" has no clip \"%s\" (it has %s)", place, push_identity(L, at, NAME),
                    clip, known);
    lua_error(L);
}

void check_awaited_clip(lua_State *L) {
    if (!is_awaiting) return;
    is_awaiting = false;
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_registered(L, &AWAITED);
    lua_rawgeti(L, top + 1, 1);
    Entity *entity = lua_touserdata(L, top + 2);
    push_value(L, top + 2, ANIM);
    push_clips(L, entity);
    add_model_clips(L, top + 2);
    if (entity->is_in_host && !lua_isnil(L, top + 3) && !find_in_list(L, top + 3)) {
        lua_rawgeti(L, top + 1, 2);
        raise_no_clip(L, top + 2, lua_tostring(L, top + 3), lua_tostring(L, -1));
    }
    lua_settop(L, top);
}

// Lua assigns `e.sprite, e.anim = "bat", "fly"` from the right, so a clip may come before its
// sprite.
static bool may_await_sprite(lua_State *L) {
    push_value(L, 1, MODEL);
    push_value(L, 1, MATERIAL);
    bool is_plain = lua_isnil(L, -1) && lua_isnil(L, -2);
    lua_pop(L, 2);
    return is_plain;
}

void play_clip(lua_State *L, int clip, bool is_field) {
    Entity *entity = check_entity(L, 1);
    Text name = to_text(L, clip);
    if (!entity->is_in_host) {
        lua_pushvalue(L, clip);
        lua_setiuservalue(L, 1, ANIM);
        return;
    }
    push_clips(L, entity);
    if (find_in_list(L, clip) || has_model_clip(L, 1, name)) {
        scene_play(entity->id, &name);
        return;
    }
    luaL_where(L, 1);
    if (!is_field || !may_await_sprite(L)) {
        raise_no_clip(L, 1, (const char *)name.ptr, lua_tostring(L, -1));
    }
    check_awaited_clip(L);
    scene_play(entity->id, &name);
    push_registered(L, &AWAITED);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, 2);
    is_awaiting = true;
}

static int play(lua_State *L) {
    luaL_checkstring(L, 2);
    play_clip(L, 2, false);
    return 0;
}

static int despawn(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    if (entity->is_in_host) {
        scene_list_entity_t dead;
        scene_despawn(entity->id, &dead);
        mark_despawned(L, dead.ptr, dead.len);
    }
    entity->is_alive = false;
    return 0;
}

static int world_axes(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    luaL_argcheck(L, entity->is_in_host, 1, "it has left the scene");
    scene_tuple4_vec3_vec3_vec3_vec3_t matrix;
    scene_world_matrix(entity->id, &matrix);
    push_float_list(L, &matrix.f0.x, 3);
    push_float_list(L, &matrix.f1.x, 3);
    push_float_list(L, &matrix.f2.x, 3);
    return 3;
}

// The two that run most often check the phase themselves.
const Function ENTITY_METHODS[] = {
    {"position", position, 0},
    {"set_position", set_position, 0},
    {"move", move, 0},
    {"scale", scale, 0},
    {"set_scale", set_scale, CHANGES},
    {"rotation", rotation, 0},
    {"set_rotation", set_rotation, CHANGES},
    {"world_position", world_position, 0},
    {"world_axes", world_axes, 0},
    {"bounds", bounds, 0},
    {"has_tag", has_tag, 0},
    {"add_tag", add_tag, CHANGES | HOST_CHECKS},
    {"remove_tag", remove_tag, CHANGES},
    {"tags", tags, 0},
    {"overlapping", overlapping, 0},
    {"children", children, 0},
    {"play", play, CHANGES},
    {"clips", clips, 0},
    {"slice", slice, 0},
    {"despawn", despawn, CHANGES},
    {0},
};
