// An entity's values: from the host while it knows the entity, and from the copies afterwards.
#include "entity.h"

const char *push_identity(lua_State *L, int at, int value) {
    at = lua_absindex(L, at);
    if (lua_getiuservalue(L, at, value) == LUA_TNIL) {
        lua_pop(L, 1);
        Text text;
        (value == NAME ? scene_name : scene_kind)(((Entity *)lua_touserdata(L, at))->id, &text);
        take_text(L, &text);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, at, value);
    }
    return lua_tostring(L, -1);
}

// The host spells "none" as an empty name.
static void take_optional(lua_State *L, Text *name) {
    if (name->len) {
        take_text(L, name);
    } else {
        lua_pushnil(L);
    }
}

void push_value(lua_State *L, int at, int value) {
    const Entity *entity = lua_touserdata(L, at);
    Text name;
    Texts tags;
    uint32_t parent;
    if (!entity->is_in_host) {
        lua_getiuservalue(L, at, value);
    } else if (value == TAGS) {
        scene_tags(entity->id, &tags);
        take_texts(L, &tags);
    } else if (value != PARENT) {
        if (value == MODEL) scene_model(entity->id, &name);
        if (value == MATERIAL) scene_material(entity->id, &name);
        if (value == SPRITE) scene_sprite(entity->id, &name);
        if (value == ANIM) scene_anim(entity->id, &name);
        take_optional(L, &name);
    } else if (scene_parent(entity->id, &parent)) {
        push_entity(L, parent);
    } else {
        lua_pushnil(L);
    }
}

void push_props(lua_State *L, int at) {
    at = lua_absindex(L, at);
    if (lua_getiuservalue(L, at, PROPS) != LUA_TNIL) return;
    lua_pop(L, 1);
    Text json;
    scene_props(((Entity *)lua_touserdata(L, at))->id, &json);
    take_json(L, &json);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, at, PROPS);
}

uint32_t physics_moves;

Vec3 *position_of(Entity *entity) {
    bool is_stale = entity->moves_seen != physics_moves && entity->is_in_host;
    if (!entity->knows_position || is_stale) scene_position(entity->id, &entity->position);
    entity->moves_seen = physics_moves;
    entity->knows_position = true;
    return &entity->position;
}

void copy_values(lua_State *L, int at) {
    at = lua_absindex(L, at);
    Entity *entity = lua_touserdata(L, at);
    uint32_t id = entity->id;
    push_identity(L, at, NAME);
    push_identity(L, at, KIND);
    push_props(L, at);
    lua_pop(L, 3);
    for (int value = MODEL; value <= TAGS; value++) {
        push_value(L, at, value);
        lua_setiuservalue(L, at, value);
    }
    position_of(entity);
    scene_rotation_degrees(id, &entity->degrees);
    scene_scale(id, &entity->scale);
    scene_world_position(id, &entity->world_position);
    scene_tint(id, &entity->tint);
    entity->is_visible = scene_visible(id);
    entity->is_anim_done = scene_anim_done(id);
    entity->anim_speed = scene_anim_speed(id);
    entity->style = PLAIN_STYLE;
    if (lua_getiuservalue(L, at, SPRITE) != LUA_TNIL) {
        for (StylePart part = 0; part <= FLIP_X; part++) ask_style_part(id, part, &entity->style);
    }
    lua_pop(L, 1);
    entity->layer = scene_layer(id);
    entity->frame = scene_signed_frame(id);
    entity->has_hitbox = scene_hitbox(id, &entity->hitbox);
    entity->has_bounds = scene_bounds(id, &entity->bounds);
}

void push_entity_text(lua_State *L, int at) {
    at = lua_absindex(L, at);
    lua_Integer id = ((Entity *)lua_touserdata(L, at))->id;
    const char *name = push_identity(L, at, NAME);
    const char *kind = push_identity(L, at, KIND);
    lua_pushfstring(L, "entity %I \"%s\" (%s)", id, name, kind);
    lua_replace(L, -3);
    lua_pop(L, 1);
}
