// The life-cycle game in C. `../../README.md` says what it must do.

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "roam.h"
#include "vitrine.h"

enum { MOST_KEPT = 16, TEXT_SIZE = 64 };

typedef struct {
    unsigned calls;
} Actor;

static struct {
    char name[TEXT_SIZE];
    VitrineHandle handle;
} kept[MOST_KEPT];

static bool is(const char *a, const char *b) { return strcmp(a, b) == 0; }

// The place of a name in `kept`, or else the first free one.
static size_t slot_of(const char *name) {
    size_t slot = 0;
    while (kept[slot].name[0] && !is(kept[slot].name, name)) {
        slot++;
        assert(slot < MOST_KEPT);
    }
    return slot;
}

static VitrineHandle keep(const char *name, Entity id) {
    size_t slot = slot_of(name);
    strcpy(kept[slot].name, name);
    return kept[slot].handle = vitrine_handle(id);
}

static VitrineHandle handle(const char *name, VitrineHandle me) {
    if (is(name, "me")) return me;
    size_t slot = slot_of(name);
    if (kept[slot].name[0]) return kept[slot].handle;
    Entity id;
    if (!scene_find(STR(name), &id)) fail("there is no %s", name);
    return keep(name, id);
}

static void label_with_name(char label[TEXT_SIZE], const char *word, Entity id) {
    cartridge_string_t name;
    scene_name(id, &name);
    snprintf(label, TEXT_SIZE, "%s %.*s", word, (int)name.len, name.ptr);
    cartridge_string_free(&name);
}

static void ask(const char *name, VitrineHandle it) {
    Actor *actor = vitrine_self(it, "actor");
    NOTE("%s %s %u", name, vitrine_alive(it) ? "alive" : "dead", actor ? actor->calls : 0);
}

static void move(const char *name, Entity id) {
    Vec3 at = position(id);
    at.x += 1;
    set_position(id, at);
    NOTE("%s at %g", name, position(id).x);
}

static void spawn_named(const char *kind, const char *name, VitrineHandle parent) {
    scene_template_t entity = {.kind = *STR(kind), .name = *STR(name), .visible = true};
    if (vitrine_alive(parent)) entity.parent = (scene_option_entity_t){true, vitrine_entity(parent)};
    keep(name, spawn(&entity));
}

static void spawn_prefab(const char *name) {
    scene_list_entity_t parts;
    if (!vitrine_spawn_prefab(name, "p", (Vec3){10, 0, 20}, 1, &parts)) {
        NOTE("refused");
        return;
    }
    for (size_t i = 0; i < parts.len; i++) {
        char label[TEXT_SIZE] = "part gone";
        if (scene_alive(parts.ptr[i])) label_with_name(label, "part", parts.ptr[i]);
        NOTE("%s", label);
    }
    scene_list_entity_free(&parts);
}

static void adopt(Entity child, Entity parent) {
    cartridge_string_t why;
    if (scene_set_parent(child, &parent, &why)) return;
    cartridge_string_free(&why);
    NOTE("refused");
}

static void obey(const char *command, VitrineHandle me) {
    char verb[TEXT_SIZE], first[TEXT_SIZE], second[TEXT_SIZE], third[TEXT_SIZE];
    int words = sscanf(command, "%63s %63s %63s %63s", verb, first, second, third);
    if (is(verb, "roam")) {
        roam(vitrine_entity(me));
    } else if (is(verb, "chase")) {
        chase(vitrine_entity(me));
    } else if (is(verb, "keep")) {
        handle(first, me);
    } else if (is(verb, "ask")) {
        ask(first, handle(first, me));
    } else if (is(verb, "despawn")) {
        vitrine_despawn(handle(first, me));
    } else if (is(verb, "prefab")) {
        spawn_prefab(first);
    } else if (is(verb, "move")) {
        move(first, vitrine_entity(handle(first, me)));
    } else if (is(verb, "spawn")) {
        spawn_named(first, second, words == 4 ? handle(third, me) : (VitrineHandle){0});
    } else if (is(verb, "adopt")) {
        adopt(vitrine_entity(handle(first, me)), vitrine_entity(handle(second, me)));
    } else if (is(verb, "load")) {
        if (!vitrine_try_load_scene(first)) NOTE("refused");
    } else {
        fail("unknown command: %s", command);
    }
}

static void hook(const char *label, Entity id) {
    VitrineHandle me = vitrine_handle(id);
    NOTE("%s", label);
    cartridge_string_t json;
    if (!saves_read(STR("script"), &json)) return;
    char *script = strndup((char *)json.ptr, json.len);
    cartridge_string_free(&json);
    char prefix[2 * TEXT_SIZE];
    int length = snprintf(prefix, sizeof prefix, "%llu %s: ", run_tick(), label);
    // No line has a quote in it, and what stands between the lines matches no prefix.
    for (char *rest = script, *line; (line = strsep(&rest, "\""));) {
        if (strncmp(line, prefix, length) == 0) obey(line + length, me);
    }
    free(script);
}

static void entity_hook(const char *word, Entity me) {
    char label[TEXT_SIZE];
    label_with_name(label, word, me);
    hook(label, me);
}

// A game in C has no constructor, so that of the first entity stands in for it.
// Returns whether the scene is still the same.
static bool make_game_once(void) {
    static bool is_made;
    if (is_made) return true;
    is_made = true;
    VitrineHandle before = vitrine_handle(1);
    hook("new", 0);
    return before.scene == vitrine_handle(1).scene;
}

static void actor_start(Entity me, void *self) {
    if (!make_game_once()) return;
    entity_hook("start", me);
    ((Actor *)self)->calls++;
}

static void actor_update(Entity me, void *self) {
    entity_hook("update", me);
    ((Actor *)self)->calls++;
}

static void actor_state(const void *self) {
    write_state("{\"calls\": %u}", ((const Actor *)self)->calls);
}

static void plain_update(Entity me, void *self) {
    (void)self;
    entity_hook("update", me);
}

static void init(void) { hook("init", 0); }

static unsigned updates;

static void update(void) {
    updates++;
    hook("tick", 0);
}

static void own_state(void) { write_state("{\"updates\": %u}", updates); }

const Game game = {
    .init = init,
    .update = update,
    .state = own_state,
    .kinds = {
        {"actor", sizeof(Actor), actor_start, actor_update, actor_state},
        {.name = "plain", .update = plain_update},
    },
};
