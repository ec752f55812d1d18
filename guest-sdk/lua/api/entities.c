// Which entities a script knows, and the order of their callbacks.
#include "entity.h"

// The registry's key of the entities' userdata by id, for as long as the host knows each.
static const char ENTITIES;

uint32_t scenes_loaded;
bool is_loading_scene;
// The ids of those that have a kind in the script, rising.
static Buffer scripted;
// The ids of those that died in this tick.
static Buffer despawned;

Entity *push_known(lua_State *L, uint32_t id) {
    push_registered(L, &ENTITIES);
    lua_rawgeti(L, -1, id);
    lua_replace(L, -2);
    return lua_touserdata(L, -1);
}

// Pops a value into an id's place.
static void set_known(lua_State *L, uint32_t id) {
    push_registered(L, &ENTITIES);
    lua_insert(L, -2);
    lua_rawseti(L, -2, id);
    lua_pop(L, 1);
}

Entity *push_entity(lua_State *L, uint32_t id) {
    Entity *entity = push_known(L, id);
    if (entity) return entity;
    lua_pop(L, 1);
    entity = lua_newuserdatauv(L, sizeof *entity, VALUE_COUNT);
    *entity = (Entity){.type = ENTITY, .id = id, .is_alive = scene_alive(id), .is_in_host = true};
    luaL_setmetatable(L, "entity");
    lua_pushvalue(L, -1);
    set_known(L, id);
    if (!entity->is_alive) add_word(&despawned, id);
    return entity;
}

void take_entities(lua_State *L, scene_list_entity_t *ids) {
    lua_createtable(L, ids->len, 0);
    for (size_t i = 0; i < ids->len; i++) {
        if (push_entity(L, ids->ptr[i])->is_alive) {
            lua_rawseti(L, -2, lua_rawlen(L, -2) + 1);
        } else {
            lua_pop(L, 1);
        }
    }
    scene_list_entity_free(ids);
}

Entity *check_entity(lua_State *L, int argument) {
    return check_object(L, argument, ENTITY, "entity");
}

bool is_built_in_kind(const char *kind) {
    return strcmp(kind, "static") == 0 || strcmp(kind, "camera") == 0 || strcmp(kind, "light") == 0;
}

// Gives the entity at the top its kind's table. Returns false if the script has none.
static bool bind_kind(lua_State *L) {
    push_registered(L, &KINDS);
    push_identity(L, -2, KIND);
    if (lua_rawget(L, -2) != LUA_TTABLE) {
        lua_pop(L, 2);
        return false;
    }
    lua_setiuservalue(L, -3, KIND_TABLE);
    lua_pop(L, 1);
    add_word(&scripted, ((Entity *)lua_touserdata(L, -1))->id);
    return true;
}

// Pushes the message that `what`, such as a scene, uses a kind which the script lacks.
static const char *push_not_registered(lua_State *L, const char *what, const char *name,
                                       const char *kind) {
    push_registered(L, &KINDS);
    sort_keys(L);
    return lua_pushfstring(L, "%s \"%s\": kind \"%s\" is not registered (known: [%s])", what, name,
                           kind, push_joined(L, -1, " "));
}

// Pushes the message for the entity at the top, whose kind the script lacks.
static const char *push_unknown_kind(lua_State *L) {
    int entity = lua_gettop(L);
    const char *name = push_identity(L, entity, NAME);
    const char *kind = push_identity(L, entity, KIND);
    return push_not_registered(L, "entity", name, kind);
}

void check_kinds(lua_State *L, const char *what, Text name, Texts *kinds) {
    take_texts(L, kinds);
    push_registered(L, &KINDS);
    for (lua_Unsigned i = 1; lua_rawgeti(L, -2, i) == LUA_TSTRING; i++) {
        const char *kind = lua_tostring(L, -1);
        if (lua_rawget(L, -2) != LUA_TTABLE && !is_built_in_kind(kind)) {
            luaL_error(L, "%s", push_not_registered(L, what, (const char *)name.ptr, kind));
        }
        lua_pop(L, 1);
    }
    lua_pop(L, 3);
}

// Calls a function of the kind of the entity at the top, if it has one.
static void call_kind(lua_State *L, const char *callback) {
    int entity = lua_gettop(L);
    lua_getiuservalue(L, entity, KIND_TABLE);
    if (push_field(L, -1, callback)) {
        lua_pushvalue(L, entity);
        call_back(L, 1, 0);
    }
    lua_settop(L, entity);
}

static void initialise(lua_State *L) {
    lua_newtable(L);
    lua_setiuservalue(L, -2, STATE);
    call_kind(L, "init");
}

bool construct_spawned(lua_State *L, int at, bool has_behaviour) {
    if (!has_behaviour) return false;
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushvalue(L, at);
    bool is_scripted = bind_kind(L);
    if (is_scripted) {
        initialise(L);
    } else {
        push_unknown_kind(L);
        Buffer *fields = scratch();
        add_string(fields, "{\"msg\":");
        add_traced(L, fields, -1);
        add_string(fields, "}");
        Text json = text_of(fields);
        trace_emit(&TEXT("error"), &json);
        const char *kind = push_identity(L, top + 1, KIND);
        luaL_where(L, 1);
        lua_pushfstring(L, "%sunknown kind \"%s\"; add it to kinds", lua_tostring(L, -1), kind);
        warn_once(L);
    }
    lua_settop(L, top);
    return is_scripted;
}

// Calls `visit` with each known entity. It must not make another known.
static void each_known(lua_State *L, void (*visit)(lua_State *L, int at)) {
    push_registered(L, &ENTITIES);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) visit(L, lua_gettop(L));
    lua_pop(L, 1);
}

static void release(lua_State *L, int at) { ((Entity *)lua_touserdata(L, at))->is_in_host = false; }

static void list_entity(lua_State *L, int at) {
    lua_pushvalue(L, at);
    lua_rawseti(L, at - 3, lua_rawlen(L, at - 3) + 1);
}

// Copying an entity makes its parent known, so its ancestors are copied too.
static void copy_lineage(lua_State *L) {
    while (!lua_isnil(L, -1)) {
        copy_values(L, -1);
        lua_getiuservalue(L, -1, PARENT);
        lua_replace(L, -2);
    }
    lua_pop(L, 1);
}

void copy_entities(lua_State *L) {
    lua_newtable(L);
    each_known(L, list_entity);
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        copy_lineage(L);
    }
    lua_pop(L, 1);
}

static void leave_scene(lua_State *L) {
    each_known(L, release);
    lua_pushnil(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &ENTITIES);
    scripted.length = 0;
    despawned.length = 0;
    scenes_loaded++;
    forget_camera();
    forget_map();
}

void enter_scene(lua_State *L, types_newborn_t *newborns, size_t count) {
    leave_scene(L);
    uint32_t scene = scenes_loaded;
    lua_createtable(L, count, 0);
    for (size_t i = 0; i < count; i++) {
        push_entity(L, newborns[i].id);
        lua_rawseti(L, -2, i + 1);
    }
    if (count) free(newborns);
    // All are bound first, so that what a constructor spawns comes after them.
    for (size_t i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        // Only the first load, which no script began, can have got this far.
        if (!bind_kind(L)) {
            const char *problem = push_unknown_kind(L);
            Text name;
            scene_current(&name);
            take_text(L, &name);
            luaL_error(L, "scene \"%s\": %s", lua_tostring(L, -1), problem);
        }
        lua_pop(L, 1);
    }
    is_loading_scene = true;
    for (size_t i = 1; i <= count && scene == scenes_loaded; i++) {
        lua_rawgeti(L, -1, i);
        initialise(L);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    is_loading_scene = false;
    if (scene != scenes_loaded) return;
    scene_finish_load();
    forget_map();
    warn_of_capital_kinds(L);
    stream_world(L);
}

void mark_despawned(lua_State *L, uint32_t *ids, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Entity *entity = push_known(L, ids[i]);
        if (entity && entity->is_alive) {
            entity->is_alive = false;
            add_word(&despawned, ids[i]);
        }
        lua_pop(L, 1);
    }
    if (count) free(ids);
}

void stream_world(lua_State *L) {
    worlds_tuple2_list_entity_option_newborn_t streamed;
    for (;;) {
        worlds_stream(&streamed);
        mark_despawned(L, streamed.f0.ptr, streamed.f0.len);
        if (!streamed.f1.is_some) return;
        push_entity(L, streamed.f1.val.id);
        construct_spawned(L, -1, true);
        lua_pop(L, 1);
    }
}

void update_entities(lua_State *L) {
    uint32_t scene = scenes_loaded;
    // What a kind spawns lies beyond these.
    size_t count = words_of(&scripted).len;
    for (size_t i = 0; i < count && scene == scenes_loaded; i++) {
        if (push_known(L, words_of(&scripted).ptr[i])->is_alive) {
            budget_begin();
            call_kind(L, "update");
        }
        lua_pop(L, 1);
    }
}

void drop_despawned(lua_State *L) {
    if (despawned.length == 0) return;
    // Copying may add a dead parent.
    for (size_t i = 0; i < words_of(&despawned).len; i++) {
        push_known(L, words_of(&despawned).ptr[i]);
        copy_values(L, -1);
        release(L, -1);
        lua_pop(L, 1);
    }
    cartridge_list_u32_t dead = words_of(&despawned);
    for (size_t i = 0; i < dead.len; i++) {
        lua_pushnil(L);
        set_known(L, dead.ptr[i]);
    }
    despawned.length = 0;

    cartridge_list_u32_t ids = words_of(&scripted);
    size_t kept = 0;
    for (size_t i = 0; i < ids.len; i++) {
        if (push_known(L, ids.ptr[i])) ids.ptr[kept++] = ids.ptr[i];
        lua_pop(L, 1);
    }
    scripted.length = kept * sizeof *ids.ptr;
}

void add_state(lua_State *L, Buffer *lines, uint32_t id) {
    int top = lua_gettop(L);
    if (push_known(L, id) && lua_getiuservalue(L, -1, STATE) == LUA_TTABLE) {
        add_traced(L, lines, -1);
    }
    add_string(lines, "\n");
    lua_settop(L, top);
}
