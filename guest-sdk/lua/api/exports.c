// The contract's exports: the order in which a script's callbacks run.
#include "entity.h"

// The most names that the host takes, apart from the one that stands for any other.
enum { MOST_NAMES = 4095 };

static lua_State *state;

// The bindings refer to this, in place of which `vitrine build` adds the world to the module.
void __component_type_object_force_link_cartridge(void) {}

// An error outside any callback finds no handler, and so comes to the panic function, which fails.
static lua_State *enter(Phase next) {
    if (!state) {
        state = engine_open();
        open_api(state);
    }
    phase = next;
    if (phase >= OBSERVING) {
        engine_rest_collector(state);
        begin_log();
    }
    lua_settop(state, 0);
    budget_begin();
    return state;
}

static void refresh_engine(lua_State *L, cartridge_tuple2_u32_u32_t size) {
    push_registered(L, &ENGINE);
    set_integer(L, "tick", phase == NAMING ? 0 : run_tick());
    set_number(L, "dt", phase == NAMING ? 0.05f : run_dt());
    set_integer(L, "width", size.f0);
    set_integer(L, "height", size.f1);
    // Nothing but a frame may depend on there being a screen.
    set_flag(L, "headless", phase != DRAWING || !draw_has_display());
    lua_pop(L, 1);
}

// Stands for `engine` while NAMING, and notes that the script has read it.
static int guess_field(lua_State *L) {
    has_guessed = true;
    push_registered(L, &ENGINE);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    return 1;
}

static void watch_engine(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_pushcfunction(L, guess_field);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setglobal(L, "engine");
}

static void warn_if_replaced(lua_State *L, const char *global, const void *table) {
    lua_pushglobaltable(L);
    push_registered(L, table);
    if (push_field(L, -2, global) && lua_rawequal(L, -1, -2)) return;
    lua_pushfstring(
        L, "the script replaced the table %s, which has no effect; set its fields instead", global);
    warn_once(L);
}

// Returns whether the main script ran to its end.
static bool run_script(lua_State *L) {
    Text name = {0};
    Text title = {0};
    if (phase != NAMING) {
        run_name(&name);
        run_title(&title);
    }
    random_seed(phase == NAMING ? 0 : run_seed());
    refresh_engine(L, (cartridge_tuple2_u32_u32_t){0, 0});
    push_registered(L, &ENGINE);
    take_text(L, &name);
    lua_setfield(L, -2, "name");
    take_text(L, &title);
    lua_setfield(L, -2, "title");
    set_integer(L, "api", 1);
    if (phase == NAMING) watch_engine(L);
    bool has_ended = run_main_script(L);
    lua_settop(L, 0);
    return has_ended;
}

static void call_game(lua_State *L, const char *callback) {
    cartridge_tuple2_u32_u32_t size;
    (phase == DRAWING ? draw_frame_size : run_resolution)(&size);
    refresh_engine(L, size);
    push_registered(L, &GAME);
    budget_begin();
    if (push_field(L, -1, callback)) {
        if (!lua_isfunction(L, -1) && luaL_getmetafield(L, -1, "__call") == LUA_TNIL) {
            luaL_error(L, "game.%s must be a function, got %s", callback, luaL_typename(L, -1));
        }
        lua_settop(L, 2);
        call_back(L, 0, 0);
    }
    lua_settop(L, 0);
}

// Whether the host would take this as the name of a kind or of an invariant of the game's.
static bool is_own_name(const char *name, size_t length) {
    bool is_built_in_invariant =
        !strcmp(name, "finite_positions") || !strcmp(name, "within_bounds");
    if (is_built_in_kind(name) || is_built_in_invariant) return false;
    return is_plain_name((Text){(uint8_t *)name, length});
}

// Lists what the main script puts in a table, and `*`, since a game may add more as it runs.
static void list_names(const void *table, Texts *names) {
    static bool is_whole;
    bool has_run = state != NULL;
    lua_State *L = enter(NAMING);
    if (!has_run) {
        check_scripts(L);
        is_whole = run_script(L);
    }
    // The host warns of the kinds that a list lacks, so a part of it would mislead.
    if (is_whole) {
        push_registered(L, table);
    } else {
        lua_newtable(L);
    }
    sort_keys(L);
    *names = (Texts){calloc(MOST_NAMES + 1, sizeof(Text)), 0};
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, 1) && names->len < MOST_NAMES; i++) {
        size_t length;
        lua_rawgeti(L, 1, i);
        const char *name = lua_tolstring(L, -1, &length);
        if (is_own_name(name, length)) cartridge_string_dup(&names->ptr[names->len++], name);
        lua_pop(L, 1);
    }
    cartridge_string_dup(&names->ptr[names->len++], "*");
}

void exports_behaviour_kinds(Texts *names) { list_names(&KINDS, names); }

void exports_game_invariants(Texts *names) { list_names(&INVARIANTS, names); }

// The host calls this once, since the game streams worlds itself.
void exports_behaviour_construct(exports_behaviour_list_newborn_t *newborns) {
    lua_State *L = enter(STARTING);
    run_script(L);
    warn_if_replaced(L, "game", &GAME);
    warn_if_replaced(L, "kinds", &KINDS);
    // The script is no longer where it was last noted.
    log_note(&TEXT(""));
    enter_scene(enter(PLAYING), newborns->ptr, newborns->len);
}

// The registry's key of the predicates that this run checks, in its order.
static const char CHECKED;

static void resolve_invariants(lua_State *L) {
    enum { PREDICATES = 1, REGISTERED, NAMES };
    push_registered(L, &CHECKED);
    push_registered(L, &INVARIANTS);
    Texts names;
    run_invariants(&names);
    take_texts(L, &names);
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, NAMES); i++) {
        lua_rawgeti(L, NAMES, i);
        const char *name = lua_tostring(L, -1);
        if (lua_rawget(L, REGISTERED) == LUA_TNIL) {
            lua_pushvalue(L, REGISTERED);
            sort_keys(L);
            luaL_error(
                L, "unknown invariant \"%s\" (known: [%s]); register it by the end of game.init",
                name, push_joined(L, -1, " "));
        }
        lua_rawseti(L, PREDICATES, i);
    }
}

bool exports_game_init(Text *error) {
    (void)error;
    lua_State *L = enter(PLAYING);
    call_game(L, "init");
    catch_up_physics(L);
    drop_despawned(L);
    resolve_invariants(L);
    return true;
}

void exports_game_update(void) {
    lua_State *L = enter(PLAYING);
    begin_log();
    forget_input();
    stream_world(L);
    step_physics(L);
    call_game(L, "update");
    if (!scene_paused()) update_entities(L);
    catch_up_physics(L);
    drop_despawned(L);
}

// The host's list lacks what `game.update` has spawned, so `exports_game_update` does this work.
void exports_behaviour_update(exports_behaviour_list_entity_t *entities) {
    exports_behaviour_list_entity_free(entities);
}

void exports_game_draw(void) {
    call_game(enter(DRAWING), "draw");
    send_hud();
}

bool exports_game_holds(uint32_t invariant) {
    lua_State *L = enter(OBSERVING);
    push_registered(L, &CHECKED);
    lua_rawgeti(L, -1, invariant + 1);
    call_back(L, 0, 1);
    return lua_toboolean(L, -1);
}

void exports_behaviour_states(exports_behaviour_list_entity_t *entities, Text *states) {
    lua_State *L = enter(OBSERVING);
    Buffer lines = {0};
    // No entity has the id 0, which stands for the game itself.
    if (entities->len == 1 && entities->ptr[0] == 0) {
        push_registered(L, &GAME);
        if (push_field(L, -1, "state")) add_traced(L, &lines, -1);
    } else {
        for (size_t i = 0; i < entities->len; i++) add_state(L, &lines, entities->ptr[i]);
    }
    *states = text_of(&lines);
}
