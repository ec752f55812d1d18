// Implements the part of vitrine.h that reads data files and the map. Every name is weak.
#include <stdlib.h>

#include "vitrine.h"

#define WEAK __attribute__((weak))

WEAK char *vitrine_read_data(const char *name, size_t *size) {
    cartridge_list_u8_t bytes;
    if (!cartridge_data_read(STR(name), &bytes)) return NULL;
    // An empty list has no allocation.
    char *text = realloc(bytes.len ? bytes.ptr : NULL, bytes.len + 1);
    if (!text) log_fail(STR("it ran out of memory"));
    text[bytes.len] = 0;
    if (size) *size = bytes.len;
    return text;
}

WEAK void vitrine_load_map(const char *name) {
    cartridge_string_t error;
    if (!cartridge_map_load(name ? STR(name) : NULL, &error)) log_fail(&error);
}

static uint32_t index_in(void (*list)(cartridge_list_string_t *), const char *what, const char *name) {
    cartridge_list_string_t names;
    list(&names);
    size_t length = strlen(name);
    for (uint32_t i = 0; i < names.len; i++) {
        if (names.ptr[i].len == length && memcmp(names.ptr[i].ptr, name, length) == 0) {
            cartridge_list_string_free(&names);
            return i;
        }
    }
    fail("the map has no %s \"%s\"", what, name);
}

WEAK uint32_t vitrine_map_layer(const char *name) { return index_in(cartridge_map_layers, "layer", name); }

WEAK int vitrine_map_terrain(const char *name) { return index_in(cartridge_map_terrains, "terrain", name); }

WEAK VitrineCell vitrine_map_cell(Vec3 point) {
    cartridge_tuple2_s32_s32_t cell;
    cartridge_map_cell(point.x, point.y, &cell);
    return (VitrineCell){cell.f0, cell.f1};
}

WEAK Vec3 vitrine_map_center(VitrineCell cell) {
    cartridge_tuple2_f32_f32_t center;
    cartridge_map_center(cell.column, cell.row, &center);
    return (Vec3){center.f0, center.f1, 0};
}

WEAK int vitrine_map_get(uint32_t layer, VitrineCell cell) {
    uint32_t terrain;
    return cartridge_map_get(layer, cell.column, cell.row, &terrain) ? (int)terrain : VITRINE_NO_TERRAIN;
}

WEAK void vitrine_map_set(uint32_t layer, VitrineCell cell, int terrain) {
    uint32_t index = terrain;
    cartridge_map_set(layer, cell.column, cell.row, terrain == VITRINE_NO_TERRAIN ? NULL : &index);
}

WEAK bool vitrine_map_has(VitrineCell cell, const char *tag) {
    return cartridge_map_has(NULL, cell.column, cell.row, STR(tag));
}
