// Reads `cave.tmx`, at 2 pixels a unit.
#include <assert.h>
#include <string.h>

#include "vitrine.h"

static void init(Entity me, void *data) {
    (void)data;
    char *props = vitrine_entity_props(me);
    assert(vitrine_prop_number(props, "speed", 0) == 1.5 && vitrine_prop_flag(props, "brave"));
    assert(vitrine_prop_number(props, "spee", 7) == 7 && !vitrine_prop_text(props, "speed"));
    assert(!strcmp(vitrine_prop_text(props, "motto"), "say \"hi\"\ntwice"));
    const char *nested = "{\"a\":[],\"points\":[{\"x\":\"]\"},{\"x\":3,\"y\":-1.5}]}";
    assert(vitrine_prop_number(nested, "points.1.y", 0) == -1.5);
    assert(vitrine_prop_number(nested, "points.2.y", 7) == 7 && !vitrine_prop_flag(nested, "a.0"));
    VitrineCell rock = {0, 1};
    assert(vitrine_prop_number(vitrine_map_props(), "par", 0) == 30);
    assert(vitrine_prop_flag(vitrine_layer_props(0), "damp") && vitrine_map_value(0, rock) == 1);
    assert(vitrine_prop_number(vitrine_tile_props(0, rock), "grip", 0) == 0.5);
    vitrine_map_set(0, (VitrineCell){3, 1}, vitrine_map_terrain("rocks-1"));
}

static void update(void) { vitrine_map_set(0, (VitrineCell){0, 1}, VITRINE_NO_TERRAIN); }

const Game game = {.update = update, .kinds = {{"crate"}, {"hero", .init = init}}};
