// The testbed's `lands.rs`, to be played on the testbed's assets.
#include <stdlib.h>

#include "vitrine.h"

// A game may have such names of its own.
int map_size, data_read;

static int stride;
static Entity first_pebble;

static void pebble_init(Entity me, void *self) {
    Vec3 at = position(me);
    at.y = worlds_height(at.x + 1, at.z);
    set_position(me, at);
}

static void pebble_update(Entity me, void *self) { ++*(int *)self; }

static void pebble_state(const void *self) { write_state("{\"age\":%d}", *(const int *)self); }

static void init(void) {
    size_t size;
    char *text = vitrine_read_data("walk/stride.json", &size);
    if (size != strlen(text) || vitrine_read_data("absent", NULL)) fail("the data is wrong");
    stride = atoi(text);
    free(text);
}

static const char *json(bool value) { return value ? "true" : "false"; }

static void paint(void) {
    VitrineCell cell = vitrine_map_cell((Vec3){run_tick() - 0.5f, -0.5f, 0});
    bool was_solid = vitrine_map_has(cell, "solid");
    uint32_t floor = vitrine_map_layer("floor");
    int pool = vitrine_map_terrain("pool");
    vitrine_map_set(floor, cell, pool);
    vitrine_map_set(vitrine_map_layer("top"), (VitrineCell){0, 0}, VITRINE_NO_TERRAIN);
    event("painted", "{\"was_solid\":%s,\"is_solid\":%s,\"is_pool\":%s,\"x\":%g}", json(was_solid),
          json(vitrine_map_has(cell, "solid")), json(vitrine_map_get(floor, cell) == pool),
          vitrine_map_center(cell).x);
}

static bool is_in_world(void) {
    cartridge_string_t name;
    if (!worlds_current(&name)) return false;
    cartridge_string_free(&name);
    return true;
}

static void update(void) {
    int tick = run_tick();
    if (tick <= 2 && !is_in_world()) {
        paint();
    } else if (tick == 3 && !is_in_world()) {
        vitrine_load_map("yard");
        vitrine_load_world("isle", -3, 2);
    } else if (tick == 4) {
        scene_list_entity_t pebbles;
        scene_tagged(STR("pebble"), &pebbles);
        first_pebble = pebbles.ptr[0];
        scene_list_entity_free(&pebbles);
    } else if (tick == 5 || tick == 20) {
        int *age = self_of(first_pebble);
        event("first_pebble", "{\"age\":%d}", age ? *age : -1);
    }
    if (is_in_world()) worlds_focus(tick * stride, 0);
}

const Game game = {
    .init = init,
    .update = update,
    .kinds = {{"pebble", sizeof(int), pebble_init, pebble_update, pebble_state}},
};
