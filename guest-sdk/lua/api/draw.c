// The table `vitrine.draw`: things in the world that are no entities.
#include "rotation.h"

// The arguments of `models` and `billboards`.
enum { WHAT = 1, POSITIONS, OPTIONS };

// The words of each position, between those that all share.
static cartridge_list_u32_t list_copies(lua_State *L, const void *before, size_t before_count,
                                        const void *after, size_t after_count) {
    luaL_checktype(L, POSITIONS, LUA_TTABLE);
    Buffer *words = scratch();
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, POSITIONS); i++) {
        lua_rawgeti(L, POSITIONS, i);
        Vec3 position = expect_vec3(L, -1, "a position");
        lua_pop(L, 1);
        add_floats(words, before, before_count);
        add_floats(words, &position, 3);
        add_floats(words, after, after_count);
    }
    return words_of(words);
}

// The end of an instance's words.
typedef struct {
    Color tint;
    int32_t frame;
} Look;

static Look read_look(lua_State *L, int options) {
    return (Look){color_field(L, options, "tint"), integer_field(L, options, "frame", 0)};
}

// `WHAT` lists models from fine to coarse, and its `limits` the distances at which they end.
static void draw_levels(lua_State *L, Text *material, int32_t layer, cartridge_list_u32_t *words) {
    enum { MOST_LEVELS = 16 };
    Text models[MOST_LEVELS];
    float limits[MOST_LEVELS];
    size_t count = lua_rawlen(L, WHAT);
    luaL_argcheck(L, count >= 1 && count <= MOST_LEVELS, WHAT, "list 1 to 16 models");
    luaL_checkstack(L, MOST_LEVELS + LUA_MINSTACK, NULL);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, WHAT, i + 1);
        expect_type(L, -1, LUA_TSTRING, "a model");
        models[i] = to_text(L, -1);
    }
    bool has_limits = floats_field(L, WHAT, "limits", limits, count - 1);
    luaL_argcheck(L, has_limits || count == 1, WHAT, "it needs limits");
    draw_lod_instances(&(Texts){models, count},
                       &(cartridge_list_u32_t){(uint32_t *)limits, count - 1}, material, layer,
                       words);
}

static int models(lua_State *L) {
    check_options(L, OPTIONS);
    Quat rotation = from_degrees(vec3_field(L, OPTIONS, "rotation", (Vec3){0, 0, 0}));
    Vec3 scale = vec3_field(L, OPTIONS, "scale", (Vec3){1, 1, 1});
    Vec3 axes[] = {rotate(rotation, (Vec3){scale.x, 0, 0}), rotate(rotation, (Vec3){0, scale.y, 0}),
                   rotate(rotation, (Vec3){0, 0, scale.z})};
    Look look = read_look(L, OPTIONS);
    Text material = name_field(L, OPTIONS, "material");
    Text impostor = name_field(L, OPTIONS, "impostor");
    int32_t layer = integer_field(L, OPTIONS, "layer", 0);
    cartridge_list_u32_t words = list_copies(L, axes, 9, &look, 5);
    if (lua_istable(L, WHAT)) {
        draw_levels(L, &material, layer, &words);
        return 0;
    }
    Text model = check_text(L, WHAT);
    if (impostor.len) {
        draw_impostors(&model, &material, &impostor, integer_field(L, OPTIONS, "views", 8),
                       number_field(L, OPTIONS, "distance", 0), layer, &words);
    } else {
        draw_instances(&model, &material, layer, &words);
    }
    return 0;
}

static int sprite(lua_State *L) {
    enum { SPRITE_OPTIONS = 4 };
    check_options(L, SPRITE_OPTIONS);
    Text material = check_text(L, 1);
    struct {
        Vec3 axes[3];
        Vec3 position;
        Look look;
    } instance = {.axes = {[2] = {0, 0, 1}}, .look = read_look(L, SPRITE_OPTIONS)};
    instance.axes[0].x = number_field(L, SPRITE_OPTIONS, "w", 1);
    instance.axes[1].y = number_field(L, SPRITE_OPTIONS, "h", 1);
    instance.position.x = luaL_checknumber(L, 2);
    instance.position.y = luaL_checknumber(L, 3);
    instance.position.z = number_field(L, SPRITE_OPTIONS, "z", 0);
    cartridge_list_u32_t words = {(uint32_t *)&instance, sizeof instance / sizeof(uint32_t)};
    draw_instances(&TEXT("vitrine:quad"), &material, integer_field(L, SPRITE_OPTIONS, "layer", 0),
                   &words);
    return 0;
}

static int billboards(lua_State *L) {
    // In the order of their bits.
    static const char *const FLAGS[] = {"smooth", "lit", "cutout", "on_top", "upright"};
    check_options(L, OPTIONS);
    Text texture = optional_text(L, WHAT);
    struct {
        float size[2];
        float offset[2];
        Color tint;
        float region[4];
    } look = {{1, 1}, {0, 0}, color_field(L, OPTIONS, "tint"), {0, 0, 1, 1}};
    floats_field(L, OPTIONS, "size", look.size, 2);
    floats_field(L, OPTIONS, "offset", look.offset, 2);
    floats_field(L, OPTIONS, "region", look.region, 4);
    uint32_t flags = 0;
    for (size_t i = 0; i < COUNT(FLAGS); i++) flags |= flag_field(L, OPTIONS, FLAGS[i], false) << i;
    int32_t layer = integer_field(L, OPTIONS, "layer", 0);
    cartridge_list_u32_t words = list_copies(L, "", 0, &look, sizeof look / sizeof(float));
    draw_billboards(&texture, flags, layer, &words);
    return 0;
}

static int send_mark(const Buffer *buffer, Text strings) {
    cartridge_list_u32_t words = words_of(buffer);
    draw_marks(&words, &strings);
    return 0;
}

static int label(lua_State *L) {
    enum { LABEL_OPTIONS = 5 };
    static Buffer strings;
    check_options(L, LABEL_OPTIONS);
    luaL_tolstring(L, 1, NULL);
    Text text = to_text(L, -1);
    Vec3 position = check_vec3(L, 2);
    Color color = color_field(L, LABEL_OPTIONS, "color");
    TextStyle style = to_text_style(L, LABEL_OPTIONS);
    Buffer *words = scratch();
    strings.length = 0;
    add_word(words, style.is_shaped ? DRAW_MARKS_SHAPED_LABEL : DRAW_MARKS_LABEL);
    add_span(words, &strings, style.font);
    add_span(words, &strings, text);
    add_floats(words, &position, 3);
    add_float(words, style.size);
    add_float(words, number_field(L, LABEL_OPTIONS, "scale", 0.05f));
    add_floats(words, &color, 4);
    add_word(words, flag_field(L, LABEL_OPTIONS, "on_top", false));
    add_word(words, integer_field(L, LABEL_OPTIONS, "layer", 0));
    add_text_style(words, &style);
    return send_mark(words, text_of(&strings));
}

static int line(lua_State *L) {
    Vec3 ends[] = {check_vec3(L, 1), check_vec3(L, 4)};
    Color color = to_color(L, 7);
    Buffer *words = scratch();
    add_word(words, DRAW_MARKS_LINE);
    add_floats(words, ends, 6);
    add_floats(words, &color, 4);
    return send_mark(words, TEXT(""));
}

static int frustum(lua_State *L) {
    view_camera_state_t camera = to_camera(L, 1);
    Color color = to_color(L, 3);
    draw_frustum(&camera, luaL_checknumber(L, 2), &color);
    return 0;
}

static int camera(lua_State *L) {
    view_camera_state_t now;
    draw_camera(&now);
    push_camera(L, now);
    return 1;
}

static int stats(lua_State *L) {
    cartridge_tuple3_u64_u64_u64_t counts;
    draw_stats(&counts);
    lua_newtable(L);
    set_integer(L, "draws", counts.f0);
    set_integer(L, "instances", counts.f1);
    set_integer(L, "culled", counts.f2);
    return 1;
}

const Function DRAW_FUNCTIONS[] = {
    {"models", models, DRAWS | HOST_CHECKS},
    {"sprite", sprite, DRAWS | HOST_CHECKS},
    {"billboards", billboards, DRAWS | HOST_CHECKS},
    {"label", label, DRAWS | HOST_CHECKS},
    {"line", line, DRAWS | HOST_CHECKS},
    {"frustum", frustum, DRAWS | HOST_CHECKS},
    {"camera", camera, DRAWS},
    {"stats", stats, DRAWS | HOST_CHECKS},
    {0},
};
