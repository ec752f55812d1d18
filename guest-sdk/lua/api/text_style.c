// The options that the HUD's text and labels share.
#include "api.h"

static void add_setting(TextStyle *style, uint32_t tag, const void *word) {
    style->words[style->count++] = tag;
    memcpy(&style->words[style->count++], word, sizeof(uint32_t));
}

static void add_number(lua_State *L, int options, TextStyle *style, uint32_t tag, const char *name,
                       int most) {
    if (!push_field(L, options, name)) return;
    float number = expect_number(L, -1, name);
    if (!(number >= 0 && number <= most)) luaL_error(L, "%s must be from 0 to %d", name, most);
    add_setting(style, tag, &number);
}

static void add_choice(lua_State *L, int options, TextStyle *style, uint32_t tag, const char *name,
                       const char *const *choices) {
    if (!push_field(L, options, name)) return;
    uint32_t choice = choice_field(L, options, name, choices);
    add_setting(style, tag, &choice);
}

TextStyle to_text_style(lua_State *L, int options) {
    static const char *const ALIGNS[] = {"left", "center", "right", "start", "end", NULL};
    static const char *const VERTICAL_ALIGNS[] = {"top", "middle", "bottom", NULL};
    static const char *const DIRECTIONS[] = {"ltr", "rtl", NULL};
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    TextStyle style = {.font = name_field(L, options, "font"),
                       .size = number_field(L, options, "size", 8)};
    if (!(style.size >= 1 && style.size <= 512)) luaL_error(L, "size must be from 1 to 512");
    add_number(L, options, &style, DRAW_MEASURE_WIDTH, "width", 1000000);
    add_choice(L, options, &style, DRAW_MEASURE_ALIGN, "align", ALIGNS);
    add_choice(L, options, &style, DRAW_MEASURE_VERTICAL_ALIGN, "vertical_align", VERTICAL_ALIGNS);
    add_number(L, options, &style, DRAW_MEASURE_LINE_SPACING, "line_spacing", 100);
    add_choice(L, options, &style, DRAW_MEASURE_DIRECTION, "direction", DIRECTIONS);
    style.is_shaped = style.count > 0 || flag_field(L, options, "shaped", style.font.len > 0);
    return style;
}

void add_text_style(Buffer *words, const TextStyle *style) {
    if (!style->is_shaped) return;
    add_word(words, style->count);
    add_bytes(words, style->words, style->count * sizeof(uint32_t));
}
