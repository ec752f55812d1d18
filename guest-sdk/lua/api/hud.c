// The shapes and images of the table `hud`.
#include "api.h"

Buffer hud_words;
Buffer hud_strings;

void send_hud(void) {
    if (hud_words.length == 0) return;
    cartridge_list_u32_t words = words_of(&hud_words);
    Text strings = text_of(&hud_strings);
    draw_overlay(&words, &strings);
    hud_words.length = 0;
    hud_strings.length = 0;
}

int end_hud_command(void) {
    enum { BATCH_BYTES = 16 << 10 };
    if (hud_words.length + hud_strings.length > BATCH_BYTES) send_hud();
    return 0;
}

static void check_floats(lua_State *L, int argument, float *floats, int count) {
    for (int i = 0; i < count; i++) floats[i] = luaL_checknumber(L, argument + i);
}

// Each command is checked whole before any of it is added, since a script may catch the error.
static int add_shape(uint32_t tag, const float *floats, int count, Color color) {
    add_word(&hud_words, tag);
    add_floats(&hud_words, floats, count);
    add_word(&hud_words, color_word(color));
    return end_hud_command();
}

static int rect(lua_State *L) {
    float area[4];
    check_floats(L, 1, area, 4);
    return add_shape(DRAW_OVERLAY_RECTANGLE, area, 4, to_color(L, 5));
}

static int line(lua_State *L) {
    float ends_and_thickness[5];
    check_floats(L, 1, ends_and_thickness, 4);
    ends_and_thickness[4] = luaL_optnumber(L, 6, 1);
    return add_shape(DRAW_OVERLAY_LINE, ends_and_thickness, 5, to_color(L, 5));
}

typedef struct {
    float x, y, width, height;
} Rectangle;

typedef struct {
    Text texture;
    Rectangle source;
    Rectangle target;
    Color tint;
    bool is_smooth;
} Image;

static cartridge_tuple2_u32_u32_t check_texture(lua_State *L) {
    Text name = check_text(L, 1);
    cartridge_tuple2_u32_u32_t size;
    if (!assets_texture_size(&name, &size)) luaL_error(L, "unknown texture \"%s\"", name.ptr);
    return size;
}

static Rectangle read_source(lua_State *L, int options, cartridge_tuple2_u32_u32_t size) {
    Rectangle source = {0, 0, size.f0, size.f1};
    if (!floats_field(L, options, "src", &source.x, 4)) return source;
    bool is_inside = source.x >= 0 && source.y >= 0 && source.width > 0 && source.height > 0 &&
                     source.x + source.width <= size.f0 && source.y + source.height <= size.f1;
    for (int i = 0; i < 4 && is_inside; i++) is_inside = (&source.x)[i] == (int)(&source.x)[i];
    if (!is_inside) {
        luaL_error(L, "src must be whole texels inside the %d × %d texture", size.f0, size.f1);
    }
    return source;
}

// Reads what an image and a panel share.
static Image read_image(lua_State *L, int options) {
    check_options(L, options);
    Image image = {.source = read_source(L, options, check_texture(L))};
    image.texture = to_text(L, 1);
    check_floats(L, 2, &image.target.x, 2);
    image.tint = color_field(L, options, "color");
    image.is_smooth = flag_field(L, options, "smooth", false);
    return image;
}

static void add_image(uint32_t tag, const Image *image) {
    add_word(&hud_words, tag);
    add_span(&hud_words, &hud_strings, image->texture);
    add_floats(&hud_words, &image->source, 4);
    add_floats(&hud_words, &image->target, 4);
    add_word(&hud_words, color_word(image->tint));
    add_word(&hud_words, image->is_smooth);
}

static int image(lua_State *L) {
    enum { OPTIONS = 4 };
    Image image = read_image(L, OPTIONS);
    image.target.width = number_field(L, OPTIONS, "w", image.source.width);
    image.target.height = number_field(L, OPTIONS, "h", image.source.height);
    if (flag_field(L, OPTIONS, "flip_x", false)) {
        image.source.x += image.source.width;
        image.source.width = -image.source.width;
    }
    if (flag_field(L, OPTIONS, "flip_y", false)) {
        image.source.y += image.source.height;
        image.source.height = -image.source.height;
    }
    add_image(DRAW_OVERLAY_IMAGE, &image);
    return end_hud_command();
}

static int panel(lua_State *L) {
    enum { BORDER = 6, OPTIONS };
    Image image = read_image(L, OPTIONS);
    check_floats(L, 4, &image.target.width, 2);
    float margins[4];
    if (lua_istable(L, BORDER)) {
        expect_floats(L, BORDER, "border", margins, 4);
    } else {
        margins[0] = margins[1] = margins[2] = margins[3] = luaL_checkinteger(L, BORDER);
    }
    for (int i = 0; i < 4; i++) luaL_argcheck(L, margins[i] >= 0, BORDER, "it is negative");
    add_image(DRAW_OVERLAY_NINE_SLICE, &image);
    add_floats(&hud_words, margins, 4);
    add_float(&hud_words, 1);
    return end_hud_command();
}

static int image_size(lua_State *L) {
    cartridge_tuple2_u32_u32_t size = check_texture(L);
    return push_integers(L, size.f0, size.f1);
}

const Function HUD_FUNCTIONS[] = {
    {"rect", rect, DRAWS},
    {"line", line, DRAWS},
    {"image", image, DRAWS},
    {"panel", panel, DRAWS},
    {"image_size", image_size, DRAWS},
    {0},
};
