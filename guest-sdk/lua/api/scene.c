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
    template.position = planar_field(L, 1, "position", (Vec3){0, 0, 0});
    template.position.x = number_field(L, 1, "x", template.position.x);
    template.position.y = number_field(L, 1, "y", template.position.y);
    template.position.z = number_field(L, 1, "z", template.position.z);
    template.scale = planar_field(L, 1, "scale", (Vec3){1, 1, 1});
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

// Sets only what is not the default, since each call costs fuel.
static void give_style(uint32_t id, const Style *style) {
    if (style->size[0]) tell_style_part(id, SIZE, style);
    if (memcmp(style->pivot, PLAIN_STYLE.pivot, sizeof style->pivot)) {
        tell_style_part(id, PIVOT, style);
    }
    if (style->region[2]) tell_style_part(id, REGION, style);
    if (style->options) tell_style_part(id, FLIP_X, style);
}

// Other keys may be the script's own, but these are surely meant as in a scene's file.
static void warn_of_file_keys(lua_State *L) {
    static const char *const ADVICE[][2] = {
        {"rotation_deg", "use `rotation`"},          {"anim_loop", "call `play_once`"},
        {"hidden_nodes", "call `set_node_visible`"}, {"parent_node", "call `attach`"},
        {"joint", "call `vitrine.physics.join`"},    {"light", "spawn a prefab that has one"},
    };
    for (size_t i = 0; i < COUNT(ADVICE); i++) {
        if (!push_field(L, 1, ADVICE[i][0])) continue;
        luaL_where(L, 1);
        lua_pushfstring(L, "`spawn` does not read `%s`; %s", ADVICE[i][0], ADVICE[i][1]);
        lua_concat(L, 2);
        warn_once(L);
        lua_pop(L, 1);
    }
}

static int spawn(lua_State *L) {
    // All but a body is checked first, so that an error spawns nothing.
    check_options(L, 1);
    warn_of_file_keys(L);
    int state = push_field(L, 1, "state") ? lua_gettop(L) : 0;
    if (state) expect_type(L, state, LUA_TTABLE, "state");
    int props = push_field(L, 1, "props") && lua_istable(L, -1) ? lua_gettop(L) : 0;
    int32_t layer = integer_field(L, 1, "layer", 0);
    int32_t frame = integer_field(L, 1, "frame", 0);
    Text anim = name_field(L, 1, "anim");
    Text sprite = name_field(L, 1, "sprite");
    if (sprite.len) check_sprite(L, sprite);
    // Without a sprite, a template's `size` and the like may be the script's own.
    Style style = sprite.len ? read_style(L, 1) : PLAIN_STYLE;
    float anim_speed = push_field(L, 1, "anim_speed") ? expect_anim_speed(L, -1) : 1;
    bool has_tint = push_field(L, 1, "tint");
    Color tint = has_tint ? to_color(L, -1) : (Color){1, 1, 1, 1};
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    scene_template_t template = read_template(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    check_model(L, &template.model);

    scene_tuple2_entity_option_u32_t born;
    scene_spawn(&template, &born);
    if (sprite.len) scene_set_sprite(born.f0, &sprite);
    give_style(born.f0, &style);
    if (has_tint) scene_set_tint(born.f0, &tint);
    if (anim_speed != 1) scene_set_anim_speed(born.f0, anim_speed);
    if (layer) scene_set_layer(born.f0, layer);
    if (frame) scene_set_signed_frame(born.f0, frame);
    if (anim.len) scene_play(born.f0, &anim);
    give_body(L, born.f0, 1);
    push_entity(L, born.f0);
    if (props) {
        lua_pushvalue(L, props);
        lua_setiuservalue(L, -2, PROPS);
    }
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

static int pause(lua_State *L) {
    scene_set_paused(lua_isnone(L, 1) || lua_toboolean(L, 1));
    return 0;
}

static int paused(lua_State *L) {
    lua_pushboolean(L, scene_paused());
    return 1;
}

static int unpaused_ticks(lua_State *L) {
    lua_pushinteger(L, scene_clock());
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
    {"pause", pause, SCENE | CHANGES},
    {"paused", paused, SCENE},
    {"clock", unpaused_ticks, SCENE},
    {0},
};
