// Reading and writing an entity's fields, as in `e.x = e.x + 1`.
#include "entity.h"

typedef enum {
    FIELD_X,
    FIELD_Y,
    FIELD_Z,
    FIELD_STATE,
    FIELD_VISIBLE,
    FIELD_MODEL,
    FIELD_MATERIAL,
    FIELD_LAYER,
    FIELD_FRAME,
    FIELD_ANIM,
    FIELD_PARENT,
    FIELD_HITBOX,
    FIELD_TINT,
    FIELD_XY,
    FIELD_SPRITE,
    FIELD_ANIM_SPEED,
    // One for each StylePart.
    FIELD_STYLE,
    // The rest are read only.
    FIELD_ID = FIELD_STYLE + STYLE_PARTS,
    FIELD_NAME,
    FIELD_KIND,
    FIELD_ALIVE,
    FIELD_ANIM_DONE,
    FIELD_PROPS,
} Field;

// In that order.
static const char *const FIELD_NAMES[] = {
    "x",         "y",    "z",      "state",  "visible", "model",     "material", "layer",
    "frame",     "anim", "parent", "hitbox", "tint",    "xy",        "sprite",   "anim_speed",
    STYLE_NAMES, "id",   "name",   "kind",   "alive",   "anim_done", "props"};

// The metamethods' arguments.
enum { SELF = 1, KEY, VALUE };

// Pushes the key's method, or its Field, from the table that is the metamethod's upvalue.
static int push_member(lua_State *L) {
    lua_pushvalue(L, KEY);
    int type = lua_rawget(L, lua_upvalueindex(1));
    if (type == LUA_TNIL) luaL_error(L, "entity has no field '%s'", luaL_tolstring(L, KEY, NULL));
    return type;
}

static void push_hitbox(lua_State *L, Entity *entity) {
    if (entity->is_in_host) entity->has_hitbox = scene_hitbox(entity->id, &entity->hitbox);
    if (!entity->has_hitbox) {
        lua_pushnil(L);
        return;
    }
    lua_createtable(L, 2, 0);
    push_float_list(L, &entity->hitbox.min.x, 3);
    lua_rawseti(L, -2, 1);
    push_float_list(L, &entity->hitbox.max.x, 3);
    lua_rawseti(L, -2, 2);
}

static int get_field(lua_State *L) {
    Entity *entity = check_entity(L, SELF);
    if (push_member(L) == LUA_TFUNCTION) return 1;
    uint32_t id = entity->id;
    bool asks = entity->is_in_host;
    Field field = lua_tointeger(L, -1);
    switch (field) {
        case FIELD_X: lua_pushnumber(L, position_of(entity)->x); break;
        case FIELD_Y: lua_pushnumber(L, position_of(entity)->y); break;
        case FIELD_Z: lua_pushnumber(L, position_of(entity)->z); break;
        case FIELD_STATE: lua_getiuservalue(L, SELF, STATE); break;
        case FIELD_VISIBLE:
            lua_pushboolean(L, asks ? scene_visible(id) : entity->is_visible);
            break;
        case FIELD_MODEL: push_value(L, SELF, MODEL); break;
        case FIELD_MATERIAL: push_value(L, SELF, MATERIAL); break;
        case FIELD_LAYER: lua_pushinteger(L, asks ? scene_layer(id) : entity->layer); break;
        case FIELD_FRAME: lua_pushinteger(L, asks ? scene_signed_frame(id) : entity->frame); break;
        case FIELD_ANIM: push_value(L, SELF, ANIM); break;
        case FIELD_PARENT: push_value(L, SELF, PARENT); break;
        case FIELD_HITBOX: push_hitbox(L, entity); break;
        case FIELD_TINT:
            if (asks) scene_tint(id, &entity->tint);
            push_float_list(L, &entity->tint.r, 4);
            break;
        case FIELD_XY: push_vec2(L, position_of(entity)->x, position_of(entity)->y); break;
        case FIELD_SPRITE: push_value(L, SELF, SPRITE); break;
        case FIELD_ANIM_SPEED:
            lua_pushnumber(L, asks ? scene_anim_speed(id) : entity->anim_speed);
            break;
        case FIELD_ID: lua_pushinteger(L, id); break;
        case FIELD_NAME: push_identity(L, SELF, NAME); break;
        case FIELD_KIND: push_identity(L, SELF, KIND); break;
        case FIELD_PROPS: push_props(L, SELF); break;
        case FIELD_ALIVE: lua_pushboolean(L, entity->is_alive); break;
        case FIELD_ANIM_DONE:
            lua_pushboolean(L, asks ? scene_anim_done(id) : entity->is_anim_done);
            break;
        default:
            if (asks) ask_style_part(id, field - FIELD_STYLE, &entity->style);
            push_style_part(L, field - FIELD_STYLE, &entity->style);
            break;
    }
    return 1;
}

static Text expect_optional_name(lua_State *L, const char *what) {
    if (lua_isnil(L, VALUE)) return TEXT("");
    expect_type(L, VALUE, LUA_TSTRING, what);
    return to_name(L, VALUE);
}

static void keep_value(lua_State *L, int value) {
    lua_pushvalue(L, VALUE);
    lua_setiuservalue(L, SELF, value);
}

Entity *to_parent(lua_State *L, int at) {
    if (lua_type(L, at) == LUA_TSTRING) {
        at = lua_absindex(L, at);
        Text name = to_text(L, at);
        uint32_t id;
        if (!scene_find(&name, &id)) luaL_error(L, "there is no entity \"%s\"", name.ptr);
        push_entity(L, id);
        lua_replace(L, at);
    }
    Entity *parent = to_object(L, at, ENTITY);
    if (!parent) luaL_error(L, "parent must be an entity or a name, got %s", luaL_typename(L, at));
    return parent;
}

static void set_parent(lua_State *L, Entity *entity) {
    Entity *parent = lua_isnil(L, VALUE) ? NULL : to_parent(L, VALUE);
    Text error;
    if (!entity->is_in_host) {
        keep_value(L, PARENT);
    } else if (parent && !parent->is_in_host) {
        luaL_error(L, "the parent, %s, has left the scene", luaL_tolstring(L, VALUE, NULL));
    } else if (!scene_set_parent(entity->id, parent ? &parent->id : NULL, &error)) {
        raise_text(L, &error);
    }
}

static void set_anim(lua_State *L, Entity *entity) {
    Text clip = expect_optional_name(L, "anim");
    push_value(L, SELF, ANIM);
    if (lua_rawequal(L, -1, VALUE)) return;
    if (clip.len) {
        play_clip(L, VALUE, true);
    } else if (entity->is_in_host) {
        scene_play(entity->id, &clip);
    } else {
        keep_value(L, ANIM);
    }
}

static void set_asset(lua_State *L, Entity *entity, int value, const char *what) {
    Text name = expect_optional_name(L, what);
    if (entity->is_in_host) {
        (value == MODEL ? scene_set_model : scene_set_material)(entity->id, &name);
    } else {
        keep_value(L, value);
    }
}

static void set_sprite(lua_State *L, Entity *entity) {
    Text texture = expect_optional_name(L, "sprite");
    if (texture.len) check_sprite(L, texture);
    if (entity->is_in_host) {
        scene_set_sprite(entity->id, &texture);
    } else {
        keep_value(L, SPRITE);
    }
}

static void set_style_part(lua_State *L, Entity *entity, StylePart part) {
    bool is_option = part >= FLIP_X;
    if (entity->is_in_host && is_option) ask_style_part(entity->id, part, &entity->style);
    uint32_t options = entity->style.options;
    expect_style_part(L, VALUE, part, &entity->style);
    // Games set a flip in every tick, and it seldom changes.
    if (is_option && options == entity->style.options) return;
    if (entity->is_in_host) tell_style_part(entity->id, part, &entity->style);
}

static int set_field(lua_State *L) {
    Entity *entity = check_entity(L, SELF);
    Field field = push_member(L) == LUA_TFUNCTION ? FIELD_ID : lua_tointeger(L, -1);
    if (field >= FIELD_ID) {
        return luaL_error(L, "entity field '%s' is read only", lua_tostring(L, KEY));
    }
    if (field != FIELD_STATE) check_playing(L);
    const char *what = FIELD_NAMES[field];
    uint32_t id = entity->id;
    bool tells = entity->is_in_host;
    switch (field) {
        case FIELD_X:
        case FIELD_Y:
        case FIELD_Z:
            (&position_of(entity)->x)[field - FIELD_X] = expect_number(L, VALUE, what);
            if (tells) scene_set_position(id, &entity->position);
            break;
        case FIELD_STATE:
            if (!lua_isnil(L, VALUE)) expect_type(L, VALUE, LUA_TTABLE, what);
            keep_value(L, STATE);
            break;
        case FIELD_VISIBLE:
            entity->is_visible = lua_toboolean(L, VALUE);
            if (tells) scene_set_visible(id, entity->is_visible);
            break;
        case FIELD_MODEL: set_asset(L, entity, MODEL, what); break;
        case FIELD_MATERIAL: set_asset(L, entity, MATERIAL, what); break;
        case FIELD_LAYER:
            entity->layer = expect_integer(L, VALUE, what);
            if (tells) scene_set_layer(id, entity->layer);
            break;
        case FIELD_FRAME:
            entity->frame = expect_integer(L, VALUE, what);
            if (tells) scene_set_signed_frame(id, entity->frame);
            break;
        case FIELD_ANIM: set_anim(L, entity); break;
        case FIELD_PARENT: set_parent(L, entity); break;
        case FIELD_HITBOX:
            if (!lua_isnil(L, VALUE)) entity->hitbox = expect_box(L, VALUE, what);
            entity->has_hitbox = !lua_isnil(L, VALUE);
            if (tells) scene_set_hitbox(id, entity->has_hitbox ? &entity->hitbox : NULL);
            break;
        case FIELD_TINT:
            entity->tint = to_color(L, VALUE);
            if (tells) scene_set_tint(id, &entity->tint);
            break;
        case FIELD_XY:
            expect_vec2(L, VALUE, what, &position_of(entity)->x);
            if (tells) scene_set_position(id, &entity->position);
            break;
        case FIELD_SPRITE: set_sprite(L, entity); break;
        case FIELD_ANIM_SPEED:
            entity->anim_speed = expect_anim_speed(L, VALUE);
            if (tells) scene_set_anim_speed(id, entity->anim_speed);
            break;
        default: set_style_part(L, entity, field - FIELD_STYLE); break;
    }
    return 0;
}

static int describe(lua_State *L) {
    check_entity(L, SELF);
    push_entity_text(L, SELF);
    return 1;
}

void define_entity_type(lua_State *L) {
    define_type(L, "entity", ENTITY_METHODS);
    lua_getfield(L, -1, "__index");
    set_functions(L, MOTION_METHODS);
    set_functions(L, POSE_METHODS);
    set_functions(L, FEEL_METHODS);
    for (size_t field = 0; field < COUNT(FIELD_NAMES); field++) {
        set_integer(L, FIELD_NAMES[field], field);
    }
    luaL_setfuncs(L, (luaL_Reg[]){{"__index", get_field}, {"__newindex", set_field}, {NULL, NULL}},
                  1);
    lua_pushcfunction(L, describe);
    lua_setfield(L, -2, "__tostring");
}
