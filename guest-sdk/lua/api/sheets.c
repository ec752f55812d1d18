// A texture's frames, clips and slices: asking about them, and drawing them with no entity.
#include "sprite.h"

#include <math.h>

typedef cartridge_tuple3_tuple4_s32_s32_s32_s32_option_tuple4_s32_s32_s32_s32_option_tuple2_s32_s32_t
    Slice;

// The arguments of the two that draw.
enum { TEXTURE = 1, X, Y, OPTIONS };

static Text check_texture(lua_State *L) {
    Text name = check_text(L, TEXTURE);
    if (!assets_frame_count(&name)) luaL_error(L, "unknown texture \"%s\"", name.ptr);
    return name;
}

// The options' `frame`, or that of their `anim` at their `ticks`, which by default `now` gives.
static int32_t read_frame(lua_State *L, Text *texture, uint64_t (*now)(void)) {
    Text clip = name_field(L, OPTIONS, "anim");
    if (!clip.len) return integer_field(L, OPTIONS, "frame", 0);
    uint64_t ticks =
        push_field(L, OPTIONS, "ticks") ? fmax(expect_number(L, -1, "ticks"), 0) : now();
    uint32_t frame;
    if (!assets_clip_frame_at(texture, &clip, ticks, &frame)) {
        luaL_error(L, "the texture \"%s\" has no clip \"%s\"", texture->ptr, clip.ptr);
    }
    return frame;
}

static int draw_texture(lua_State *L) {
    check_options(L, OPTIONS);
    Text texture = check_texture(L);
    struct {
        Vec3 position;
        float radians;
        Color tint;
        int32_t frame;
        Style style;
    } sprite;
    sprite.position.x = luaL_checknumber(L, X);
    sprite.position.y = luaL_checknumber(L, Y);
    sprite.position.z = number_field(L, OPTIONS, "z", 0);
    sprite.radians = number_field(L, OPTIONS, "rotation", 0) * (M_PI / 180);
    sprite.tint = color_field(L, OPTIONS, "tint");
    sprite.frame = read_frame(L, &texture, scene_clock);
    sprite.style = read_style(L, OPTIONS);
    cartridge_list_u32_t words = {(uint32_t *)&sprite, sizeof sprite / sizeof(uint32_t)};
    draw_sprite_instances(&texture, integer_field(L, OPTIONS, "layer", 0), &words);
    return 0;
}

static bool has_slice(lua_State *L, Text *texture, Text name) {
    Texts names;
    assets_slices(texture, &names);
    bool is_there = false;
    for (size_t i = 0; i < names.len; i++) {
        is_there |= names.ptr[i].len == name.len && !memcmp(names.ptr[i].ptr, name.ptr, name.len);
    }
    cartridge_list_string_free(&names);
    if (is_there) return true;
    return luaL_error(L, "the texture \"%s\" has no slice \"%s\"", texture->ptr, name.ptr);
}

static int hud_sprite(lua_State *L) {
    check_options(L, OPTIONS);
    Text texture = check_texture(L);
    int32_t frame = read_frame(L, &texture, run_tick);
    cartridge_tuple4_u32_u32_u32_u32_t cell;
    assets_frame_region(&texture, frame, &cell);
    float source[] = {cell.f0, cell.f1, cell.f2, cell.f3};
    Text name = name_field(L, OPTIONS, "slice");
    Slice slice = {0};
    if (name.len) {
        // One that is only absent from this frame draws nothing.
        if (!assets_slice(&texture, &name, frame, &slice) && has_slice(L, &texture, name)) return 0;
        source[0] += slice.f0.f0;
        source[1] += slice.f0.f1;
        source[2] = slice.f0.f2;
        source[3] = slice.f0.f3;
    }
    float scale = number_field(L, OPTIONS, "scale", 1);
    float target[] = {luaL_checknumber(L, X), luaL_checknumber(L, Y),
                      number_field(L, OPTIONS, "w", source[2] * scale),
                      number_field(L, OPTIONS, "h", source[3] * scale)};
    const int32_t *center = &slice.f1.val.f0;
    float margins[] = {center[0], center[1], source[2] - center[0] - center[2],
                       source[3] - center[1] - center[3], scale};
    for (int axis = 0; axis < 2 && !slice.f1.is_some; axis++) {
        if (!flag_field(L, OPTIONS, axis ? "flip_y" : "flip_x", false)) continue;
        source[axis] += source[axis + 2];
        source[axis + 2] = -source[axis + 2];
    }
    uint32_t color = color_word(color_field(L, OPTIONS, "color"));

    add_word(&hud_words, slice.f1.is_some ? DRAW_OVERLAY_NINE_SLICE : DRAW_OVERLAY_IMAGE);
    add_span(&hud_words, &hud_strings, texture);
    add_floats(&hud_words, source, 4);
    add_floats(&hud_words, target, 4);
    add_word(&hud_words, color);
    add_word(&hud_words, false);
    if (slice.f1.is_some) add_floats(&hud_words, margins, 5);
    return end_hud_command();
}

static int frames(lua_State *L) {
    Text texture = check_texture(L);
    cartridge_tuple4_u32_u32_u32_u32_t cell;
    assets_frame_region(&texture, 0, &cell);
    lua_pushinteger(L, assets_frame_count(&texture));
    return 1 + push_integers(L, cell.f2, cell.f3);
}

static int slices(lua_State *L) {
    Text texture = check_texture(L);
    Texts names;
    assets_slices(&texture, &names);
    take_texts(L, &names);
    return 1;
}

static void push_rectangle(lua_State *L, cartridge_tuple4_s32_s32_s32_s32_t rectangle) {
    lua_newtable(L);
    set_integer(L, "x", rectangle.f0);
    set_integer(L, "y", rectangle.f1);
    set_integer(L, "w", rectangle.f2);
    set_integer(L, "h", rectangle.f3);
}

static int slice(lua_State *L) {
    Text texture = check_texture(L);
    Text name = check_text(L, 2);
    Slice found;
    if (!assets_slice(&texture, &name, lua_isnoneornil(L, 3) ? 0 : check_int32(L, 3), &found)) {
        lua_pushnil(L);
        return 1;
    }
    push_rectangle(L, found.f0);
    if (found.f1.is_some) {
        push_rectangle(L, found.f1.val);
        lua_setfield(L, -2, "center");
    }
    if (found.f2.is_some) {
        push_vec2(L, found.f2.val.f0, found.f2.val.f1);
        lua_setfield(L, -2, "pivot");
    }
    return 1;
}

const Function HUD_SPRITE_FUNCTIONS[] = {{"sprite", hud_sprite, DRAWS}, {0}};

const Function DRAW_SPRITE_FUNCTIONS[] = {{"texture", draw_texture, DRAWS | HOST_CHECKS}, {0}};

const Function SHEET_FUNCTIONS[] = {
    {"frames", frames, READS},
    {"slices", slices, READS},
    {"slice", slice, READS},
    {0},
};
