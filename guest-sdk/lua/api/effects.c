// The table `vitrine.effects`. Each function takes one table of options, and lasts one frame.
#include "api.h"

#include <math.h>

static Buffer *begin(lua_State *L, uint32_t tag) {
    check_options(L, 1);
    Buffer *words = scratch();
    add_word(words, tag);
    return words;
}

static int send(const Buffer *buffer) {
    cartridge_list_u32_t words = words_of(buffer);
    draw_effects(&words);
    return 0;
}

static void add_option(lua_State *L, Buffer *words, const char *name, float otherwise) {
    add_float(words, number_field(L, 1, name, otherwise));
}

static void add_color(lua_State *L, Buffer *words) {
    Color color = color_field(L, 1, "color");
    add_floats(words, &color, 3);
}

void add_sky(lua_State *L, Buffer *words, int table) {
    add_float(words, number_field(L, table, "thickness", 3000));
    add_float(words, number_field(L, table, "altitude", 0));
    Color ground = push_field(L, table, "ground") ? to_color(L, -1) : (Color){0.3f, 0.3f, 0.3f, 1};
    add_floats(words, &ground, 3);
    add_word(words, flag_field(L, table, "backdrop", true) | flag_field(L, table, "aerial", true)
                                                                 << 1);
}

static int sky(lua_State *L) {
    Buffer *words = begin(L, DRAW_EFFECTS_SKY);
    add_sky(L, words, 1);
    return send(words);
}

static int haze(lua_State *L) {
    static const char *const NUMBERS[] = {"from", "to", "density", "height", "falloff"};
    Buffer *words = begin(L, DRAW_EFFECTS_HAZE);
    add_color(L, words);
    for (size_t i = 0; i < COUNT(NUMBERS); i++) add_option(L, words, NUMBERS[i], 0);
    return send(words);
}

static int shadows(lua_State *L) {
    Buffer *words = begin(L, DRAW_EFFECTS_SHADOWS);
    add_option(L, words, "distance", 50);
    return send(words);
}

static int post(lua_State *L) {
    Buffer *words = begin(L, DRAW_EFFECTS_POST);
    add_option(L, words, "exposure", 1);
    add_option(L, words, "bloom", 0.25f);
    add_option(L, words, "threshold", 1);
    add_option(L, words, "saturation", 1);
    add_option(L, words, "contrast", 1);
    add_word(words, flag_field(L, 1, "fxaa", true));
    return send(words);
}

static Buffer *begin_light(lua_State *L, uint32_t tag) {
    Buffer *words = begin(L, tag);
    Vec3 position = vec3_field(L, 1, "position", (Vec3){0, 0, 0});
    add_floats(words, &position, 3);
    add_color(L, words);
    add_option(L, words, "range", 10);
    return words;
}

static int point_light(lua_State *L) { return send(begin_light(L, DRAW_EFFECTS_POINT_LIGHT)); }

static int spot_light(lua_State *L) {
    Buffer *words = begin_light(L, DRAW_EFFECTS_SPOT_LIGHT);
    Vec3 direction = vec3_field(L, 1, "direction", (Vec3){0, -1, 0});
    add_floats(words, &direction, 3);
    add_option(L, words, "inner", 0);
    add_option(L, words, "outer", M_PI / 4);
    return send(words);
}

static int clear(lua_State *L) { return send(begin(L, DRAW_EFFECTS_CLEAR)); }

const Function EFFECTS_FUNCTIONS[] = {
    {"sky", sky, DRAWS | HOST_CHECKS},
    {"haze", haze, DRAWS | HOST_CHECKS},
    {"shadows", shadows, DRAWS | HOST_CHECKS},
    {"post", post, DRAWS | HOST_CHECKS},
    {"point_light", point_light, DRAWS | HOST_CHECKS},
    {"spot_light", spot_light, DRAWS | HOST_CHECKS},
    {"clear", clear, DRAWS | HOST_CHECKS},
    {0},
};
