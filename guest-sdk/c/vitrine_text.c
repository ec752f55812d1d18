// Implements vitrine_text.h. Every name is weak.
#define _GNU_SOURCE
#include "vitrine_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "vitrine_tags.h"

#define WEAK __attribute__((weak))

enum { MOST_STYLE_WORDS = 10 };

static uint32_t bits(float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

static cartridge_string_t formatted(const char *format, va_list arguments) {
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0) log_fail(STR("it ran out of memory"));
    return (cartridge_string_t){(uint8_t *)text, length};
}

// Writes the settings of a style, and returns the number of their words.
static size_t write_style(TextStyle style, uint32_t *words) {
    const struct {
        bool is_set;
        uint32_t tag, word;
    } settings[] = {
        {style.width != 0, DRAW_MEASURE_WIDTH, bits(style.width)},
        {style.align != ALIGN_AUTO, DRAW_MEASURE_ALIGN, style.align - ALIGN_LEFT},
        {style.vertical_align != ALIGN_TOP, DRAW_MEASURE_VERTICAL_ALIGN, style.vertical_align},
        {style.line_spacing != 0, DRAW_MEASURE_LINE_SPACING, bits(style.line_spacing)},
        {style.direction != TEXT_AUTO, DRAW_MEASURE_DIRECTION, style.direction - TEXT_LTR},
    };
    size_t count = 0;
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        if (!settings[i].is_set) continue;
        words[count++] = settings[i].tag;
        words[count++] = settings[i].word;
    }
    return count;
}

static TextStyle with_defaults(TextStyle style) {
    if (!style.font) style.font = "";
    if (style.size == 0) style.size = 8;
    if (style.color == 0) style.color = 0xffffffff;
    return style;
}

WEAK void hud_shaped_text(float x, float y, TextStyle style, const char *text, ...) {
    enum { COMMAND_WORDS = 10 };
    va_list arguments;
    va_start(arguments, text);
    cartridge_string_t shown = formatted(text, arguments);
    va_end(arguments);
    style = with_defaults(style);
    size_t font_length = strlen(style.font);
    cartridge_string_t strings = {realloc(shown.ptr, shown.len + font_length + 1),
                                  shown.len + font_length};
    if (!strings.ptr) log_fail(STR("it ran out of memory"));
    memcpy(strings.ptr + shown.len, style.font, font_length);
    uint32_t words[COMMAND_WORDS + MOST_STYLE_WORDS] = {
        DRAW_OVERLAY_SHAPED_TEXT, shown.len, font_length, 0, shown.len,
        bits(x), bits(y), bits(style.size), style.color};
    size_t count = write_style(style, words + COMMAND_WORDS);
    words[COMMAND_WORDS - 1] = count;
    draw_overlay(&(cartridge_list_u32_t){words, COMMAND_WORDS + count}, &strings);
    free(strings.ptr);
}

WEAK TextExtent hud_measure_shaped(TextStyle style, const char *text, ...) {
    va_list arguments;
    va_start(arguments, text);
    cartridge_string_t shown = formatted(text, arguments);
    va_end(arguments);
    style = with_defaults(style);
    uint32_t words[MOST_STYLE_WORDS];
    cartridge_list_u32_t settings = {words, write_style(style, words)};
    cartridge_tuple3_f32_f32_u32_t extent;
    draw_measure(STR(style.font), style.size, &shown, &settings, &extent);
    free(shown.ptr);
    return (TextExtent){extent.f0, extent.f1, extent.f2};
}
