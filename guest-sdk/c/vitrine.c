// Implements vitrine.h. Every name is weak, so a game may define any of them itself.
#define _GNU_SOURCE
#include "vitrine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "vitrine_tags.h"

#define WEAK __attribute__((weak))
#define COUNT(array) (sizeof(array) / sizeof *(array))

// Declares `name`, the string that the function's format and later arguments give.
#define FORMAT(name, format)                                 \
    va_list arguments;                                       \
    va_start(arguments, format);                             \
    cartridge_string_t name = formatted(format, arguments);  \
    va_end(arguments)

typedef struct Behaviour {
    const Kind *kind;
    Entity id;
    // The next in its bucket, or among the dead.
    struct Behaviour *next;
    _Alignas(16) char self[];
} Behaviour;

// A hash table by entity, since a world never stops giving out ids. Its size is a power of two.
static Behaviour *first_bucket;
static Behaviour **buckets = &first_bucket;
static size_t bucket_count = 1;
static size_t behaviour_count;
// These are freed in the next tick, because their functions may still be running.
static Behaviour *dead;
static uint32_t scenes_loaded;
static bool is_in_world;
static cartridge_string_t states;
static size_t states_capacity;

static void *allocated(void *memory) {
    if (!memory) log_fail(STR("it ran out of memory"));
    return memory;
}

static cartridge_string_t formatted(const char *format, va_list arguments) {
    char *text;
    int length = vasprintf(&text, format, arguments);
    return (cartridge_string_t){allocated(length < 0 ? NULL : text), length};
}

WEAK void fail(const char *message, ...) {
    FORMAT(text, message);
    fflush(stdout);
    log_fail(&text);
    __builtin_trap();
}

// The bindings refer to this, in place of which `vitrine build` adds the world to the module.
WEAK void __component_type_object_force_link_cartridge(void) {}

// The C library's own would print and then trap.
WEAK _Noreturn void __assert_fail(const char *claim, const char *file, int line, const char *function) {
    fail("assertion failed at %s:%d in %s: %s", file, line, function, claim);
}

// What points to an entity's behaviour, or else the end of its bucket.
static Behaviour **link_to(Entity id) {
    Behaviour **link = &buckets[id & (bucket_count - 1)];
    while (*link && (*link)->id != id) link = &(*link)->next;
    return link;
}

static Behaviour *behaviour_of(Entity id) { return *link_to(id); }

static void bury(Entity id) {
    Behaviour **link = link_to(id);
    Behaviour *behaviour = *link;
    if (!behaviour) return;
    *link = behaviour->next;
    behaviour_count--;
    behaviour->next = dead;
    dead = behaviour;
}

static void grow_buckets(void) {
    Behaviour **old = buckets;
    size_t old_count = bucket_count;
    bucket_count *= 2;
    buckets = allocated(calloc(bucket_count, sizeof *buckets));
    for (size_t i = 0; i < old_count; i++) {
        while (old[i]) {
            Behaviour *moved = old[i];
            old[i] = moved->next;
            moved->next = NULL;
            *link_to(moved->id) = moved;
        }
    }
    if (old != &first_bucket) free(old);
}

static void construct(Entity id, uint32_t index) {
    if (++behaviour_count > bucket_count) grow_buckets();
    const Kind *kind = &game.kinds[index];
    Behaviour *behaviour = allocated(calloc(1, sizeof(Behaviour) + kind->size));
    behaviour->kind = kind;
    behaviour->id = id;
    *link_to(id) = behaviour;
    // An earlier constructor may have despawned it.
    if (!scene_alive(id)) bury(id);
    if (kind->init) kind->init(id, behaviour->self);
}

static void construct_all(const types_newborn_t *newborns, size_t count) {
    uint32_t scene = scenes_loaded;
    for (size_t i = 0; i < count && scene == scenes_loaded; i++) {
        construct(newborns[i].id, newborns[i].kind);
    }
}

WEAK Entity spawn(scene_template_t *entity) {
    uint32_t scene = scenes_loaded;
    scene_tuple2_entity_option_u32_t born;
    scene_spawn(entity, &born);
    if (born.f1.is_some) construct(born.f0, born.f1.val);
    return scene == scenes_loaded ? born.f0 : 0;
}

WEAK Entity vitrine_spawn_sprite(const char *kind, const char *texture, VitrineVec2 at) {
    uint32_t scene = scenes_loaded;
    scene_template_t entity = {.kind = *STR(kind), .position = {at.x, at.y, 0}, .visible = true};
    scene_tuple2_entity_option_u32_t born;
    scene_spawn(&entity, &born);
    scene_set_sprite(born.f0, STR(texture));
    if (born.f1.is_some) construct(born.f0, born.f1.val);
    return scene == scenes_loaded ? born.f0 : 0;
}

WEAK bool vitrine_spawn_prefab(const char *name, const char *prefix, Vec3 at, int32_t quarter_turns,
                               scene_list_entity_t *entities) {
    uint32_t scene = scenes_loaded;
    scene_tuple2_list_entity_list_newborn_t born;
    cartridge_string_t error;
    if (!scene_spawn_prefab(STR(name), STR(prefix), &at, quarter_turns, &born, &error)) {
        cartridge_string_free(&error);
        if (entities) *entities = (scene_list_entity_t){0};
        return false;
    }
    construct_all(born.f1.ptr, born.f1.len);
    scene_list_newborn_free(&born.f1);
    if (scene != scenes_loaded) memset(born.f0.ptr, 0, born.f0.len * sizeof(Entity));
    if (entities) {
        *entities = born.f0;
    } else {
        scene_list_entity_free(&born.f0);
    }
    return true;
}

WEAK void despawn(Entity id) {
    scene_list_entity_t gone;
    scene_despawn(id, &gone);
    for (size_t i = 0; i < gone.len; i++) bury(gone.ptr[i]);
    scene_list_entity_free(&gone);
}

static void replace_scene(bool with_world) {
    for (size_t i = 0; i < bucket_count; i++) {
        while (buckets[i]) bury(buckets[i]->id);
    }
    scenes_loaded++;
    is_in_world = with_world;
}

// Runs the pass that is due. An `init` may leave the world on the way.
static void stream(void) {
    while (is_in_world) {
        worlds_tuple2_list_entity_option_newborn_t step;
        worlds_stream(&step);
        for (size_t i = 0; i < step.f0.len; i++) bury(step.f0.ptr[i]);
        worlds_list_entity_free(&step.f0);
        if (!step.f1.is_some) return;
        construct(step.f1.val.id, step.f1.val.kind);
    }
}

WEAK void vitrine_load_world(const char *name, int32_t x, int32_t z) {
    worlds_list_newborn_t newborns;
    cartridge_string_t error;
    if (!worlds_load(STR(name), x, z, &newborns, &error)) log_fail(&error);
    replace_scene(true);
    construct_all(newborns.ptr, newborns.len);
    worlds_list_newborn_free(&newborns);
    stream();
}

static bool load(const char *name, cartridge_string_t *error) {
    scene_list_newborn_t newborns;
    if (!scene_load(STR(name), &newborns, error)) return false;
    replace_scene(false);
    uint32_t scene = scenes_loaded;
    construct_all(newborns.ptr, newborns.len);
    scene_list_newborn_free(&newborns);
    if (scene == scenes_loaded) scene_finish_load();
    return true;
}

WEAK void load_scene(const char *name) {
    cartridge_string_t error;
    if (!load(name, &error)) log_fail(&error);
}

WEAK bool vitrine_try_load_scene(const char *name) {
    cartridge_string_t error;
    if (load(name, &error)) return true;
    cartridge_string_free(&error);
    return false;
}

WEAK void *self_of(Entity id) {
    Behaviour *behaviour = behaviour_of(id);
    return behaviour ? behaviour->self : NULL;
}

WEAK VitrineHandle vitrine_handle(Entity id) { return (VitrineHandle){id, scenes_loaded}; }

WEAK Entity vitrine_entity(VitrineHandle handle) {
    if (!handle.id) fail("the handle is empty, or was made from the id 0");
    if (handle.scene != scenes_loaded) {
        fail("entity %u belongs to a scene that has been replaced", handle.id);
    }
    return handle.id;
}

WEAK bool vitrine_alive(VitrineHandle handle) {
    return handle.scene == scenes_loaded && scene_alive(handle.id);
}

WEAK void *vitrine_self(VitrineHandle handle, const char *kind) {
    Behaviour *behaviour = handle.scene == scenes_loaded ? behaviour_of(handle.id) : NULL;
    return behaviour && strcmp(behaviour->kind->name, kind) == 0 ? behaviour->self : NULL;
}

WEAK void vitrine_despawn(VitrineHandle handle) {
    if (handle.scene == scenes_loaded) despawn(handle.id);
}

WEAK Vec3 position(Entity id) {
    Vec3 at;
    scene_position(id, &at);
    return at;
}

WEAK void set_position(Entity id, Vec3 to) { scene_set_position(id, &to); }

WEAK Entity next_overlapping(Entity me, const char *tag, Entity after) {
    scene_list_entity_t others;
    scene_overlapping_tagged(me, STR(tag), &others);
    Entity found = 0;
    for (size_t i = 0; i < others.len && !found; i++) {
        if (others.ptr[i] > after) found = others.ptr[i];
    }
    scene_list_entity_free(&others);
    return found;
}

static input_pad_state_t first_pad(void) {
    input_pad_state_t pad;
    input_pad(0, &pad);
    return pad;
}

WEAK bool button_down(input_buttons_t button) { return first_pad().held & button; }

WEAK bool just_pressed(input_buttons_t button) { return first_pad().pressed & button; }

WEAK Vec3 dpad(void) {
    input_buttons_t held = first_pad().held;
    int x = !!(held & INPUT_BUTTONS_RIGHT) - !!(held & INPUT_BUTTONS_LEFT);
    int y = !!(held & INPUT_BUTTONS_UP) - !!(held & INPUT_BUTTONS_DOWN);
    return (Vec3){x, y, 0};
}

WEAK void event(const char *name, const char *fields, ...) {
    FORMAT(json, fields);
    trace_emit(STR(name), &json);
    free(json.ptr);
}

static void add_to_states(const void *bytes, size_t length) {
    if (states.len + length > states_capacity) {
        states_capacity = 2 * (states.len + length);
        states.ptr = allocated(realloc(states.ptr, states_capacity));
    }
    memcpy(states.ptr + states.len, bytes, length);
    states.len += length;
}

WEAK void write_state(const char *json, ...) {
    FORMAT(text, json);
    add_to_states(text.ptr, text.len);
    free(text.ptr);
}

static uint32_t bits(float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

WEAK void hud_text(float x, float y, float size, uint32_t color, const char *text, ...) {
    FORMAT(line, text);
    uint32_t words[] = {DRAW_OVERLAY_TEXT, 0, 0, 0, line.len, bits(x), bits(y), bits(size), color};
    draw_overlay(&(cartridge_list_u32_t){words, COUNT(words)}, &line);
    free(line.ptr);
}

WEAK bool exports_game_init(cartridge_string_t *error) {
    // A game fails with `fail` instead.
    (void)error;
    // Memory that grows in an observation costs the host a new instance, so leave them room.
    void *volatile spare = malloc(256 << 10);
    free(spare);
    if (game.init) game.init();
    return true;
}

WEAK void exports_game_update(void) {
    while (dead) {
        Behaviour *next = dead->next;
        free(dead);
        dead = next;
    }
    stream();
    if (game.update) game.update();
}

WEAK void exports_game_draw(void) {
    if (game.draw) game.draw();
}

// The bindings free a list that an export returns.
static void add_name(cartridge_list_string_t *names, const char *name) {
    names->ptr = allocated(realloc(names->ptr, (names->len + 1) * sizeof *names->ptr));
    cartridge_string_dup(&names->ptr[names->len++], name);
}

WEAK void exports_game_invariants(cartridge_list_string_t *names) {
    *names = (cartridge_list_string_t){0};
    for (size_t i = 0; i < COUNT(game.invariants) && game.invariants[i].name; i++) {
        add_name(names, game.invariants[i].name);
    }
}

WEAK bool exports_game_holds(uint32_t index) { return game.invariants[index].holds(); }

WEAK void exports_behaviour_kinds(cartridge_list_string_t *names) {
    *names = (cartridge_list_string_t){0};
    for (size_t i = 0; i < COUNT(game.kinds) && game.kinds[i].name; i++) {
        add_name(names, game.kinds[i].name);
    }
}

WEAK void exports_behaviour_construct(exports_behaviour_list_newborn_t *newborns) {
    construct_all(newborns->ptr, newborns->len);
    exports_behaviour_list_newborn_free(newborns);
    cartridge_string_t world;
    is_in_world = worlds_current(&world);
    if (is_in_world) cartridge_string_free(&world);
    stream();
}

WEAK void exports_behaviour_update(exports_behaviour_list_entity_t *ids) {
    uint32_t scene = scenes_loaded;
    for (size_t i = 0; i < ids->len && scene == scenes_loaded; i++) {
        Behaviour *it = behaviour_of(ids->ptr[i]);
        if (it && it->kind->update) it->kind->update(ids->ptr[i], it->self);
    }
    exports_behaviour_list_entity_free(ids);
}

WEAK void exports_behaviour_states(exports_behaviour_list_entity_t *ids, cartridge_string_t *lines) {
    states = (cartridge_string_t){0};
    states_capacity = 0;
    for (size_t i = 0; i < ids->len; i++) {
        Behaviour *it = behaviour_of(ids->ptr[i]);
        if (it && it->kind->state) it->kind->state(it->self);
        add_to_states("\n", 1);
    }
    exports_behaviour_list_entity_free(ids);
    *lines = states;
}
