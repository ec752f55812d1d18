// Implements the part of vitrine.h that reads data files, the map and props. Every name is weak.
#include <stdlib.h>
#include <string.h>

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

WEAK uint32_t vitrine_map_value(uint32_t layer, VitrineCell cell) {
    int terrain = vitrine_map_get(layer, cell);
    return terrain == VITRINE_NO_TERRAIN ? 0 : cartridge_map_terrain_value(terrain);
}

// Props are never empty, so they have an allocation.
static char *terminated(cartridge_string_t json) {
    char *text = realloc(json.ptr, json.len + 1);
    if (!text) log_fail(STR("it ran out of memory"));
    text[json.len] = 0;
    return text;
}

WEAK char *vitrine_entity_props(Entity entity) {
    cartridge_string_t json;
    scene_props(entity, &json);
    return terminated(json);
}

WEAK char *vitrine_map_props(void) {
    cartridge_string_t json;
    cartridge_map_props(&json);
    return terminated(json);
}

WEAK char *vitrine_layer_props(uint32_t layer) {
    cartridge_string_t json;
    cartridge_map_layer_props(layer, &json);
    return terminated(json);
}

WEAK char *vitrine_tile_props(uint32_t layer, VitrineCell cell) {
    int terrain = vitrine_map_get(layer, cell);
    cartridge_string_t json;
    if (terrain == VITRINE_NO_TERRAIN) {
        cartridge_string_dup(&json, "{}");
    } else {
        cartridge_map_terrain_props(terrain, &json);
    }
    return terminated(json);
}

// What follows the key or the value at `at`. The host's JSON is sound, and has no spaces.
static const char *past(const char *at) {
    for (int depth = 0; *at && (depth > 0 || !strchr(",:]}", *at)); at++) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at != '"') continue;
        for (at++; *at != '"'; at++) at += *at == '\\';
    }
    return at;
}

// Where the value at a path begins, or the empty text.
static const char *find_prop(const char *at, const char *path) {
    size_t length = strcspn(path, ".");
    bool is_object = *at == '{';
    if (!is_object && *at != '[') return "";
    for (long index = 0; *at != '}' && *at != ']'; index++) {
        const char *key = ++at;
        if (*at == '}' || *at == ']') break;
        if (is_object) at = past(key) + 1;
        bool is_wanted = is_object
                             ? (size_t)(at - key) == length + 3 && !memcmp(key + 1, path, length)
                             : *path >= '0' && *path <= '9' && atol(path) == index;
        if (is_wanted) return path[length] ? find_prop(at, path + length + 1) : at;
        at = past(at);
    }
    return "";
}

WEAK double vitrine_prop_number(const char *props, const char *path, double otherwise) {
    const char *at = find_prop(props, path);
    return *at == '-' || (*at >= '0' && *at <= '9') ? strtod(at, NULL) : otherwise;
}

WEAK bool vitrine_prop_flag(const char *props, const char *path) {
    return *find_prop(props, path) == 't';
}

WEAK char *vitrine_prop_text(const char *props, const char *path) {
    static const char LETTERS[] = "\"\\btnfr";
    static const char MEANINGS[] = "\"\\\b\t\n\f\r";
    const char *at = find_prop(props, path);
    if (*at != '"') return NULL;
    char *text = calloc(past(at) - at, 1);
    if (!text) log_fail(STR("it ran out of memory"));
    for (char *out = text; *++at != '"'; out++) {
        if (*at != '\\') {
            *out = *at;
        } else if (*++at != 'u') {
            *out = MEANINGS[strchr(LETTERS, *at) - LETTERS];
        } else {
            // The host writes only control characters in this way.
            *out = (char)strtol((char[]){at[3], at[4], 0}, NULL, 16);
            at += 4;
        }
    }
    return text;
}
