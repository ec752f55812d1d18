// The table `vitrine.physics`, over the Rust in ../physics.
//
// The build compiles this file for each runtime, with DIMENSIONS as 2, as 3, or as 0 for the one
// that has no physics.
#include "entity.h"

typedef cartridge_list_u32_t Words;

// The `Call` of physics/src/boundary.rs.
typedef struct {
    const char *name;
    uint32_t id;
    uint32_t other;
    Vec3 vectors[2];
    bool has_vector[2];
    bool sensors;
    Words groups;
    Text json;
    Words words;
    Text refusal;
} Call;

// The answers of physics/src/requests.rs.
typedef struct {
    Vec3 velocity, normal;
    uint32_t floor, ceiling, wall, ground, obstacle;
} Walk;

typedef struct {
    Vec3 point, normal;
    float distance;
    uint32_t entity;
} Hit;

typedef struct {
    uint32_t ids[2], began, sensor, has_impact;
    Vec3 point, normal;
    float speed;
} Contact;

typedef struct {
    Vec3 ends[2], color;
} Edge;

bool physics_2d(Call *call);
bool physics_3d(Call *call);

// Rust calls this, so it must not call Lua.
void physics_place(Words *changes) {
    scene_write_transforms(changes);
    physics_moves++;
}

// The answer lasts until the next request.
static Words request(lua_State *L, Call *call) {
    if (!(DIMENSIONS == 2 ? physics_2d(call) : DIMENSIONS == 3 && physics_3d(call))) {
        push_text(L, call->refusal);
        luaL_error(L, "%s", lua_tostring(L, -1));
    }
    return call->words;
}

// One of an earlier scene may have the id of one in this, so that is not left to the host.
static uint32_t check_live(lua_State *L, int argument) {
    Entity *entity = check_entity(L, argument);
    if (!entity->is_alive || !entity->is_in_host) {
        luaL_error(L, "physics: entity \"%s\" is no longer alive",
                   push_identity(L, argument, NAME));
    }
    return entity->id;
}

// 0 for an entity that is gone.
static uint32_t live_id(Entity *entity) {
    return entity->is_alive && entity->is_in_host ? entity->id : 0;
}

// Reads a number for each dimension, and returns the argument after them.
static int take_vector(lua_State *L, int argument, Call *call, int which) {
    float *parts = &call->vectors[which].x;
    for (int i = 0; i < DIMENSIONS; i++) parts[i] = luaL_checknumber(L, argument + i);
    call->has_vector[which] = true;
    return argument + DIMENSIONS;
}

// As `take_vector`, for a function's last. A z in 2D would otherwise shift its results unseen.
static void take_last_vector(lua_State *L, int argument, Call *call) {
    int next = take_vector(L, argument, call, 0);
    luaL_argcheck(L, DIMENSIONS == 3 || lua_isnoneornil(L, next), next,
                  "there is no z, since vitrine.json has \"physics\": \"2d\"");
}

static void take_number(Call *call, int which, float number) {
    call->vectors[which].x = number;
    call->has_vector[which] = true;
}

static void take_declaration(lua_State *L, int at, Call *call) {
    luaL_checkany(L, at);
    Buffer *json = scratch();
    add_traced(L, json, at);
    call->json = text_of(json);
}

static void take_filter(lua_State *L, int options, Call *call) {
    static uint32_t groups[32];
    call->other = ignored_field(L, options);
    call->sensors = flag_field(L, options, "sensors", false);
    if (!push_field(L, options, "groups")) return;
    expect_type(L, -1, LUA_TTABLE, "groups");
    call->groups = (Words){groups, lua_rawlen(L, -1)};
    if (call->groups.len > COUNT(groups)) luaL_error(L, "there are more than 32 groups");
    for (size_t i = 0; i < call->groups.len; i++) {
        lua_rawgeti(L, -1, i + 1);
        groups[i] = expect_integer(L, -1, "a group");
        lua_pop(L, 1);
    }
}

static void set_vector(lua_State *L, const char *const names[3], Vec3 vector) {
    for (int i = 0; i < DIMENSIONS; i++) set_number(L, names[i], (&vector.x)[i]);
}

static const char *const POINT[] = {"x", "y", "z"};
static const char *const NORMAL[] = {"nx", "ny", "nz"};

static void push_live(lua_State *L, uint32_t id) {
    if (id && scene_alive(id)) {
        push_entity(L, id);
    } else {
        lua_pushnil(L);
    }
}

static void set_live(lua_State *L, const char *field, uint32_t id) {
    push_live(L, id);
    lua_setfield(L, -2, field);
}

// A copy of an answer, which stays on the stack. Making tables can run a finalizer, and that or a
// callback can make another request.
static const void *keep(lua_State *L, Words words) {
    static Buffer copy;
    copy.length = 0;
    add_bytes(&copy, words.ptr, words.len * sizeof *words.ptr);
    push_text(L, text_of(&copy));
    return lua_tostring(L, -1);
}

static int push_entities(lua_State *L, Words words) {
    const uint32_t *ids = keep(L, words);
    lua_createtable(L, words.len, 0);
    for (size_t i = 0; i < words.len; i++) {
        push_entity(L, ids[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int add(lua_State *L) {
    Call call = {.name = "add", .id = check_live(L, 1)};
    take_declaration(L, 2, &call);
    request(L, &call);
    return 0;
}

void give_body(lua_State *L, uint32_t id, int table) {
    int top = lua_gettop(L);
    bool has_body = push_field(L, table, "body");
    bool has_collider = push_field(L, table, "collider");
    if (DIMENSIONS && (has_body || has_collider)) {
        lua_createtable(L, 0, 2);
        lua_insert(L, top + 1);
        if (has_collider) lua_setfield(L, top + 1, "collider");
        if (has_body) lua_setfield(L, top + 1, "body");
        Call call = {.name = "add", .id = id};
        take_declaration(L, top + 1, &call);
        request(L, &call);
    } else if (has_body || has_collider) {
        luaL_where(L, 1);
        lua_pushliteral(L, "a `body` or a `collider` needs \"physics\" in vitrine.json");
        lua_concat(L, 2);
        warn_once(L);
    }
    lua_settop(L, top);
}

static int remove_body(lua_State *L) {
    request(L, &(Call){.name = "remove", .id = live_id(check_entity(L, 1))});
    return 0;
}

static int has(lua_State *L) {
    lua_pushboolean(L, *request(L, &(Call){.name = "has", .id = live_id(check_entity(L, 1))}).ptr);
    return 1;
}

static int velocity(lua_State *L) {
    Words words = request(L, &(Call){.name = "velocity", .id = check_live(L, 1)});
    return push_floats(L, (float *)words.ptr, DIMENSIONS);
}

static int set_velocity(lua_State *L) {
    Call call = {.name = "set_velocity", .id = check_live(L, 1)};
    take_last_vector(L, 2, &call);
    request(L, &call);
    return 0;
}

static int spin(lua_State *L) {
    float *parts = (float *)request(L, &(Call){.name = "spin", .id = check_live(L, 1)}).ptr;
    return DIMENSIONS == 2 ? push_floats(L, parts + 2, 1) : push_floats(L, parts, 3);
}

static int set_spin(lua_State *L) {
    Call call = {.name = "set_spin", .id = check_live(L, 1), .has_vector = {true}};
    call.vectors[0] = DIMENSIONS == 2 ? (Vec3){0, 0, luaL_checknumber(L, 2)} : check_vec3(L, 2);
    request(L, &call);
    return 0;
}

static int impulse(lua_State *L) {
    Call call = {.name = "impulse", .id = check_live(L, 1)};
    int point = take_vector(L, 2, &call, 0);
    if (!lua_isnoneornil(L, point)) take_vector(L, point, &call, 1);
    request(L, &call);
    return 0;
}

static int walk(lua_State *L) {
    Call call = {.name = "walk", .id = check_live(L, 1)};
    take_last_vector(L, 2, &call);
    Walk met = *(Walk *)request(L, &call).ptr;
    push_floats(L, &met.velocity.x, DIMENSIONS);
    lua_createtable(L, 0, 8);
    set_flag(L, "floor", met.floor);
    set_flag(L, "ceiling", met.ceiling);
    set_flag(L, "wall", met.wall);
    set_vector(L, NORMAL, met.normal);
    set_live(L, "ground", met.ground);
    set_live(L, "obstacle", met.obstacle);
    return DIMENSIONS + 1;
}

static int cast(lua_State *L) {
    Call call = {.name = "cast"};
    int options = take_vector(L, take_vector(L, 1, &call, 0), &call, 1);
    check_options(L, options);
    check_option_names(L, options, " ignore groups sensors shape ");
    take_filter(L, options, &call);
    if (push_field(L, options, "shape")) take_declaration(L, lua_gettop(L), &call);
    Words words = request(L, &call);
    if (!words.len) {
        lua_pushnil(L);
        return 1;
    }
    Hit hit = *(Hit *)words.ptr;
    lua_createtable(L, 0, 8);
    set_vector(L, POINT, hit.point);
    set_vector(L, NORMAL, hit.normal);
    set_number(L, "distance", hit.distance);
    set_live(L, "entity", hit.entity);
    return 1;
}

static int overlapping(lua_State *L) {
    Call call = {.name = "overlapping"};
    int shape = take_vector(L, 1, &call, 0);
    check_options(L, shape + 1);
    check_option_names(L, shape + 1, " ignore groups sensors ");
    take_filter(L, shape + 1, &call);
    take_declaration(L, shape, &call);
    return push_entities(L, request(L, &call));
}

static int touching(lua_State *L) {
    return push_entities(L, request(L, &(Call){.name = "touching", .id = check_live(L, 1)}));
}

// Pushes a contact as the entity on one of its two sides sees it.
static void push_contact(lua_State *L, Contact contact, int side) {
    lua_createtable(L, 0, 11);
    set_live(L, "a", contact.ids[side]);
    set_live(L, "b", contact.ids[!side]);
    set_flag(L, "began", contact.began);
    set_flag(L, "sensor", contact.sensor);
    if (!contact.has_impact) return;
    Vec3 normal = contact.normal;
    set_vector(L, POINT, contact.point);
    set_vector(L, NORMAL, side ? (Vec3){-normal.x, -normal.y, -normal.z} : normal);
    set_number(L, "speed", contact.speed);
}

static const Contact *keep_contacts(lua_State *L, size_t *count) {
    Words words = request(L, &(Call){.name = "events"});
    *count = words.len * sizeof *words.ptr / sizeof(Contact);
    return keep(L, words);
}

static int events(lua_State *L) {
    size_t count;
    const Contact *contacts = keep_contacts(L, &count);
    lua_createtable(L, count, 0);
    for (size_t i = 0; i < count; i++) {
        push_contact(L, contacts[i], 0);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int join(lua_State *L) {
    Call call = {.name = "join", .id = check_live(L, 1)};
    if (!lua_isnoneornil(L, 2)) call.other = check_live(L, 2);
    take_declaration(L, 3, &call);
    lua_pushinteger(L, *request(L, &call).ptr);
    return 1;
}

static int joints(lua_State *L) {
    Words words = request(L, &(Call){.name = "joints", .id = check_live(L, 1)});
    const uint32_t *numbers = keep(L, words);
    lua_createtable(L, words.len, 0);
    for (size_t i = 0; i < words.len; i++) {
        lua_pushinteger(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int unjoin(lua_State *L) {
    request(L, &(Call){.name = "unjoin", .id = check_count(L, 1)});
    return 0;
}

static int set_motor(lua_State *L) {
    Call call = {.name = "set_motor", .id = check_count(L, 1)};
    take_number(&call, 0, luaL_checknumber(L, 2));
    if (!lua_isnoneornil(L, 3)) take_number(&call, 1, luaL_checknumber(L, 3));
    request(L, &call);
    return 0;
}

static int configure(lua_State *L) {
    Call call = {.name = "configure"};
    luaL_checktype(L, 1, LUA_TTABLE);
    check_option_names(L, 1, " gravity meter ");
    call.has_vector[0] = floats_field(L, 1, "gravity", &call.vectors[0].x, DIMENSIONS);
    if (push_field(L, 1, "meter")) take_number(&call, 1, expect_number(L, -1, "meter"));
    request(L, &call);
    return 0;
}

static int draw(lua_State *L) {
    Words answer = request(L, &(Call){.name = "outline"});
    const Edge *edges = (const Edge *)answer.ptr;
    Buffer *marks = scratch();
    for (size_t i = 0; i < answer.len * sizeof *answer.ptr / sizeof *edges; i++) {
        add_word(marks, DRAW_MARKS_LINE);
        add_floats(marks, &edges[i], 9);
        add_float(marks, 1);
    }
    Words words = words_of(marks);
    draw_marks(&words, &TEXT(""));
    return 0;
}

// Calls the `touch` or the `leave` of the kind of the entity on one side of a contact.
static void tell_kind(lua_State *L, Contact contact, int side) {
    int top = lua_gettop(L);
    Entity *entity = push_known(L, contact.ids[side]);
    if (entity && entity->is_alive && lua_getiuservalue(L, -1, KIND_TABLE) == LUA_TTABLE &&
        push_field(L, -1, contact.began ? "touch" : "leave") &&
        (!contact.began || scene_alive(contact.ids[!side]))) {
        lua_pushvalue(L, top + 1);
        push_live(L, contact.ids[!side]);
        push_contact(L, contact, side);
        budget_begin();
        call_back(L, 3, 0);
    }
    lua_settop(L, top);
}

void step_physics(lua_State *L) {
    if (!DIMENSIONS) return;
    request(L, &(Call){.name = "step"});
    uint32_t scene = scenes_loaded;
    size_t count;
    const Contact *contacts = keep_contacts(L, &count);
    for (size_t i = 0; i < 2 * count && scene == scenes_loaded; i++) {
        tell_kind(L, contacts[i / 2], i % 2);
    }
    lua_pop(L, 1);
}

void catch_up_physics(lua_State *L) {
    if (DIMENSIONS) request(L, &(Call){.name = "catch_up"});
}

static int absent(lua_State *L) {
    return luaL_error(
        L, "this game has no physics; add \"physics\": \"3d\" or \"2d\" to vitrine.json");
}

#define OR_ABSENT(function) (DIMENSIONS ? function : absent)

const Function PHYSICS_FUNCTIONS[] = {
    {"add", OR_ABSENT(add), SCENE | CHANGES},
    {"remove", OR_ABSENT(remove_body), SCENE | CHANGES},
    {"has", OR_ABSENT(has), SCENE},
    {"velocity", OR_ABSENT(velocity), SCENE},
    {"set_velocity", OR_ABSENT(set_velocity), SCENE | CHANGES},
    {"spin", OR_ABSENT(spin), SCENE},
    {"set_spin", OR_ABSENT(set_spin), SCENE | CHANGES},
    {"impulse", OR_ABSENT(impulse), SCENE | CHANGES},
    {"walk", OR_ABSENT(walk), SCENE | CHANGES},
    {"cast", OR_ABSENT(cast), SCENE},
    {"overlapping", OR_ABSENT(overlapping), SCENE},
    {"touching", OR_ABSENT(touching), SCENE},
    {"events", OR_ABSENT(events), SCENE},
    {"join", OR_ABSENT(join), SCENE | CHANGES},
    {"joints", OR_ABSENT(joints), SCENE},
    {"unjoin", OR_ABSENT(unjoin), SCENE | CHANGES},
    {"set_motor", OR_ABSENT(set_motor), SCENE | CHANGES},
    {"configure", OR_ABSENT(configure), CHANGES},
    {"draw", OR_ABSENT(draw), DRAWS},
    {0},
};
