// Sliding, carrying, rays, box queries and paths: methods of entities, and parts of `scene` and
// `map`.
#include "entity.h"
#include "sprite.h"

typedef cartridge_tuple2_f32_f32_t Point;
typedef cartridge_motion_tuple3_list_entity_list_tuple2_s32_s32_bool_t Found;

enum { MOST_TAGS = 16 };

// The tag or the list of them at an index, which may be nil. It lasts until the next call.
static Texts *to_tags(lua_State *L, int at) {
    static Text names[MOST_TAGS];
    static Texts tags;
    tags = (Texts){names, 0};
    if (lua_type(L, at) == LUA_TSTRING) {
        names[tags.len++] = to_name(L, at);
    } else if (!lua_isnoneornil(L, at)) {
        at = lua_absindex(L, at);
        expect_type(L, at, LUA_TTABLE, "tags");
        if (lua_rawlen(L, at) > MOST_TAGS) luaL_error(L, "there are more than %d tags", MOST_TAGS);
        luaL_checkstack(L, MOST_TAGS + LUA_MINSTACK, NULL);
        while (tags.len < lua_rawlen(L, at)) {
            lua_rawgeti(L, at, tags.len + 1);
            expect_type(L, -1, LUA_TSTRING, "a tag");
            names[tags.len++] = to_name(L, -1);
        }
    }
    return &tags;
}

Texts *tags_field(lua_State *L, int options) {
    lua_getfield(L, options, "tags");
    return to_tags(L, -1);
}

uint32_t ignored_field(lua_State *L, int options) {
    if (!push_field(L, options, "ignore")) return 0;
    Entity *entity = to_object(L, -1, ENTITY);
    if (!entity) luaL_error(L, "ignore must be an entity, got %s", luaL_typename(L, -1));
    return entity->is_in_host ? entity->id : 0;
}

static Point check_point(lua_State *L, int argument) {
    Point point = {luaL_checknumber(L, argument), luaL_checknumber(L, argument + 1)};
    luaL_argcheck(L, __builtin_fabsf(point.f0) <= 1e9f, argument, "use a number within 1e9");
    luaL_argcheck(L, __builtin_fabsf(point.f1) <= 1e9f, argument + 1, "use a number within 1e9");
    return point;
}

static void set_entity(lua_State *L, const char *field, uint32_t id) {
    if (!id) return;
    push_entity(L, id);
    lua_setfield(L, -2, field);
}

static void place(Entity *entity, const void *pair) {
    memcpy(position_of(entity), pair, sizeof(Point));
    scene_set_position(entity->id, &entity->position);
}

static int slide(lua_State *L) {
    static const char *const SIDES[] = {"floor", "ceiling", "left", "right", "stuck"};
    Entity *entity = check_entity(L, 1);
    Point velocity = check_point(L, 2);
    check_options(L, 4);
    check_option_names(L, 4, " tags steepest drop top_down ");
    float steepest = number_field(L, 4, "steepest", 1.2f);
    uint32_t options = flag_field(L, 4, "drop", false) | flag_field(L, 4, "top_down", false) << 1;
    Texts *tags = tags_field(L, 4);
    cartridge_motion_tuple4_vec3_tuple2_f32_f32_u32_tuple4_f32_f32_entity_entity_t slid = {0};
    if (entity->is_in_host) {
        cartridge_motion_slide(entity->id, &velocity, steepest, options, tags, &slid);
        place(entity, &slid.f0);
    }
    push_floats(L, &slid.f1.f0, 2);
    lua_createtable(L, 0, 8);
    for (size_t bit = 0; bit < COUNT(SIDES); bit++) set_flag(L, SIDES[bit], slid.f2 >> bit & 1);
    set_number(L, "nx", slid.f3.f0);
    set_number(L, "ny", slid.f3.f1);
    set_entity(L, "ground", slid.f3.f2);
    set_entity(L, "obstacle", slid.f3.f3);
    return 3;
}

static int carry(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Point to = check_point(L, 2);
    Texts *tags = to_tags(L, 4);
    lua_newtable(L);
    if (!entity->is_in_host) return 1;
    cartridge_list_u32_t words;
    cartridge_motion_carry(entity->id, &to, tags, &words);
    place(entity, &to);
    for (size_t at = 0; at < words.len; at += 4) {
        place(push_entity(L, words.ptr[at]), &words.ptr[at + 1]);
        if (words.ptr[at + 3]) {
            lua_rawseti(L, -2, lua_rawlen(L, -2) + 1);
        } else {
            lua_pop(L, 1);
        }
    }
    cartridge_list_u32_free(&words);
    return 1;
}

static int take_found(lua_State *L, Found *found) {
    if (!found->f2 && !found->f0.len) {
        lua_pushnil(L);
        return 1;
    }
    take_entities(L, &(scene_list_entity_t){found->f0.ptr, found->f0.len});
    lua_createtable(L, found->f1.len, 0);
    for (size_t i = 0; i < found->f1.len; i++) {
        lua_createtable(L, 0, 2);
        set_integer(L, "column", found->f1.ptr[i].f0);
        set_integer(L, "row", found->f1.ptr[i].f1);
        lua_rawseti(L, -2, i + 1);
    }
    if (found->f1.len) free(found->f1.ptr);
    return 2;
}

static int touching(lua_State *L) {
    Entity *entity = check_entity(L, 1);
    Texts *tags = to_tags(L, 2);
    Found found = {0};
    if (entity->is_in_host) cartridge_motion_touching(entity->id, tags, &found);
    return take_found(L, &found);
}

static int query(lua_State *L) {
    Point corner = check_point(L, 1);
    Point opposite = check_point(L, 3);
    Found found;
    cartridge_motion_query(&corner, &opposite, to_tags(L, 5), &found);
    return take_found(L, &found);
}

static int cast(lua_State *L) {
    Point start = check_point(L, 1);
    Point end = check_point(L, 3);
    check_options(L, 5);
    check_option_names(L, 5, " tags ignore ");
    uint32_t ignore = ignored_field(L, 5);
    cartridge_motion_tuple4_tuple3_f32_f32_f32_tuple2_f32_f32_entity_option_tuple2_s32_s32_t hit;
    if (!cartridge_motion_cast(&start, &end, ignore, tags_field(L, 5), &hit)) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 7);
    set_number(L, "x", hit.f0.f0);
    set_number(L, "y", hit.f0.f1);
    set_number(L, "distance", hit.f0.f2);
    set_number(L, "nx", hit.f1.f0);
    set_number(L, "ny", hit.f1.f1);
    set_entity(L, "entity", hit.f2);
    if (hit.f3.is_some) {
        set_integer(L, "column", hit.f3.val.f0);
        set_integer(L, "row", hit.f3.val.f1);
    }
    return 1;
}

static int path(lua_State *L) {
    Point start = check_point(L, 1);
    Point end = check_point(L, 3);
    check_options(L, 5);
    check_option_names(L, 5, " tags diagonal ");
    bool is_diagonal = flag_field(L, 5, "diagonal", false);
    cartridge_list_u32_t words;
    if (!cartridge_motion_path(&start, &end, is_diagonal, tags_field(L, 5), &words)) {
        lua_pushnil(L);
        return 1;
    }
    const Point *points = (const Point *)words.ptr;
    lua_createtable(L, words.len / 2, 0);
    for (size_t i = 0; i < words.len / 2; i++) {
        push_vec2(L, points[i].f0, points[i].f1);
        lua_rawseti(L, -2, i + 1);
    }
    cartridge_list_u32_free(&words);
    return 1;
}

const Function MOTION_METHODS[] = {
    {"slide", slide, CHANGES | HOST_CHECKS},
    {"carry", carry, CHANGES | HOST_CHECKS},
    {"touching", touching, HOST_CHECKS},
    {0},
};

const Function SCENE_MOTION_FUNCTIONS[] = {
    {"cast", cast, SCENE},
    {"query", query, SCENE},
    {0},
};

const Function MAP_MOTION_FUNCTIONS[] = {
    {"path", path, SCENE | HOST_CHECKS},
    {0},
};
