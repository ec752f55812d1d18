// The table `scene`.
#include "entity.h"
#include "rotation.h"

static int name(lua_State *L) {
    Text current;
    scene_current(&current);
    take_text(L, &current);
    return 1;
}

static int find(lua_State *L) {
    Text wanted = check_text(L, 1);
    uint32_t id;
    if (scene_find(&wanted, &id)) {
        push_entity(L, id);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int tagged(lua_State *L) {
    Text tag = check_text(L, 1);
    scene_list_entity_t found;
    scene_tagged(&tag, &found);
    take_entities(L, &found);
    return 1;
}

static int entities(lua_State *L) {
    scene_list_entity_t found;
    scene_entities(&found);
    take_entities(L, &found);
    return 1;
}

static int load(lua_State *L) {
    Text wanted = check_text(L, 1);
    scene_list_newborn_t newborns;
    Text error;
    Texts kinds;
    scene_kinds_in(&wanted, &kinds);
    check_kinds(L, "scene", wanted, &kinds);
    copy_entities(L);
    if (!scene_load(&wanted, &newborns, &error)) return raise_text(L, &error);
    enter_scene(L, newborns.ptr, newborns.len);
    return 0;
}

// The template's tags, whose texts stay on the stack.
static Texts read_tags(lua_State *L) {
    if (!push_field(L, 1, "tags")) return (Texts){0};
    expect_type(L, -1, LUA_TTABLE, "tags");
    int list = lua_gettop(L);
    size_t count = lua_rawlen(L, list);
    luaL_checkstack(L, count + LUA_MINSTACK, "too many tags");
    Buffer *tags = scratch();
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, list, i);
        expect_type(L, -1, LUA_TSTRING, "a tag");
        Text tag = to_name(L, -1);
        add_bytes(tags, &tag, sizeof tag);
    }
    return (Texts){(Text *)tags->bytes, count};
}

static scene_template_t read_template(lua_State *L) {
    scene_template_t template = {0};
    template.kind = name_field(L, 1, "kind");
    if (!template.kind.len) template.kind = TEXT("static");
    template.name = name_field(L, 1, "name");
    template.model = name_field(L, 1, "model");
    template.material = name_field(L, 1, "material");
    template.position = vec3_field(L, 1, "position", (Vec3){0, 0, 0});
    template.scale = vec3_field(L, 1, "scale", (Vec3){1, 1, 1});
    template.visible = flag_field(L, 1, "visible", true);
    Vec3 degrees;
    if (floats_field(L, 1, "rotation", &degrees.x, 3)) template.rotation = from_degrees(degrees);
    if (push_field(L, 1, "hitbox")) {
        template.hitbox = (scene_option_aabb_t){true, expect_box(L, -1, "hitbox")};
    }
    if (push_field(L, 1, "parent")) {
        const Entity *parent = to_parent(L, -1);
        template.parent = (scene_option_entity_t){parent->is_in_host, parent->id};
    }
    template.tags = read_tags(L);
    return template;
}

// Copies the table at `given` over the state of the entity at the top of the stack.
static void copy_state(lua_State *L, int given) {
    if (lua_getiuservalue(L, -1, STATE) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, -3, STATE);
    }
    for (lua_pushnil(L); lua_next(L, given);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -4);
    }
    lua_pop(L, 1);
}

// A model without a `:` can only come from a file, so one that is unknown now always will be.
static void check_model(lua_State *L, Text *model) {
    // The registry's key of the names that have been looked at.
    static const char CHECKED;
    if (!model->len || memchr(model->ptr, ':', model->len)) return;
    push_registered(L, &CHECKED);
    if (lua_getfield(L, -1, (const char *)model->ptr) == LUA_TNIL) {
        if (assets_model_bounds(model, &(types_aabb_t){0})) {
            lua_pushboolean(L, true);
            lua_setfield(L, -3, (const char *)model->ptr);
        } else {
            luaL_where(L, 1);
            lua_pushfstring(L, "unknown model \"%s\"; it is not drawn, and has no bounds",
                            model->ptr);
            lua_concat(L, 2);
            warn_once(L);
        }
    }
    lua_pop(L, 2);
}

static int spawn(lua_State *L) {
    // All is checked first, so that an error spawns nothing.
    check_options(L, 1);
    int state = push_field(L, 1, "state") ? lua_gettop(L) : 0;
    if (state) expect_type(L, state, LUA_TTABLE, "state");
    int32_t layer = integer_field(L, 1, "layer", 0);
    int32_t frame = integer_field(L, 1, "frame", 0);
    Text anim = name_field(L, 1, "anim");
    scene_template_t template = read_template(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    check_model(L, &template.model);

    scene_tuple2_entity_option_u32_t born;
    scene_spawn(&template, &born);
    if (layer) scene_set_layer(born.f0, layer);
    if (frame) scene_set_signed_frame(born.f0, frame);
    if (anim.len) scene_play(born.f0, &anim);
    push_entity(L, born.f0);
    bool is_scripted = construct_spawned(L, -1, born.f1.is_some);
    if (state && is_scripted) {
        copy_state(L, state);
    } else if (state) {
        lua_pushvalue(L, state);
        lua_setiuservalue(L, -2, STATE);
    }
    return 1;
}

// Gives the prefab's entities, in the list at the top of the stack, their parents.
static void link_parents(lua_State *L, Text *prefab) {
    for (uint32_t i = 0; i < lua_rawlen(L, -1); i++) {
        uint32_t index;
        if (!scene_prefab_parent(prefab, i, &index)) continue;
        lua_rawgeti(L, -1, i + 1);
        lua_rawgeti(L, -2, index + 1);
        Entity *child = lua_touserdata(L, -2);
        Entity *parent = lua_touserdata(L, -1);
        Text error;
        // A constructor may have despawned the parent, which leaves the child without.
        if (!scene_set_parent(child->id, &parent->id, &error)) cartridge_string_free(&error);
        lua_pop(L, 2);
    }
}

static int spawn_prefab(lua_State *L) {
    Text prefab = check_text(L, 1);
    Vec3 corner = check_vec3(L, 2);
    lua_Integer degrees = luaL_optinteger(L, 5, 0);
    luaL_argcheck(L, degrees % 90 == 0, 5, "the turn must be a multiple of 90 degrees");
    Text prefix = lua_isnoneornil(L, 6) ? prefab : check_name(L, 6);
    Texts given;
    Text error;
    if (!scene_prefab_entities(&prefab, &given, &error)) return raise_text(L, &error);
    take_texts(L, &given);
    int names = lua_gettop(L);

    uint32_t scene = scenes_loaded;
    lua_newtable(L);
    for (uint32_t i = 0; i < lua_rawlen(L, names) && scene == scenes_loaded; i++) {
        scene_tuple2_entity_option_u32_t born;
        scene_place_prefab_entity(&prefab, i, &prefix, &corner, degrees / 90 & 3, &born);
        push_entity(L, born.f0);
        construct_spawned(L, -1, born.f1.is_some);
        lua_rawgeti(L, names, i + 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
        lua_rawseti(L, -2, i + 1);
    }
    if (scene == scenes_loaded) link_parents(L, &prefab);
    return 1;
}

static int prefab_info(lua_State *L) {
    Text prefab = check_text(L, 1);
    cartridge_tuple2_f32_f32_t footprint;
    if (!scene_prefab_footprint(&prefab, &footprint)) {
        lua_pushnil(L);
        return 1;
    }
    Texts tags;
    scene_prefab_tags(&prefab, &tags);
    lua_newtable(L);
    push_float_list(L, &footprint.f0, 2);
    lua_setfield(L, -2, "footprint");
    take_texts(L, &tags);
    lua_setfield(L, -2, "tags");
    return 1;
}

const Function SCENE_FUNCTIONS[] = {
    {"name", name, SCENE},
    {"find", find, SCENE},
    {"tagged", tagged, SCENE},
    {"entities", entities, SCENE},
    {"load", load, SCENE | CHANGES},
    {"spawn", spawn, SCENE | CHANGES | HOST_CHECKS},
    {"spawn_prefab", spawn_prefab, SCENE | CHANGES | HOST_CHECKS},
    {"prefab", prefab_info, READS},
    {0},
};
