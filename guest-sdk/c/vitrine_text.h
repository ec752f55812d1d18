// Shaped text, which is wrapped and aligned.
#ifndef VITRINE_TEXT_H
#define VITRINE_TEXT_H

#include "vitrine.h"

typedef enum { ALIGN_AUTO, ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT, ALIGN_START, ALIGN_END } TextAlign;
typedef enum { ALIGN_TOP, ALIGN_MIDDLE, ALIGN_BOTTOM } TextVerticalAlign;
typedef enum { TEXT_AUTO, TEXT_LTR, TEXT_RTL } TextDirection;

// How shaped text looks. A field that is 0 takes its default: white text in the built-in font,
// 8 pixels high, that does not wrap.
typedef struct {
    // One of the project's, or several with commas between.
    const char *font;
    float size;
    uint32_t color;
    // Lines wrap at it, and are aligned within it instead of on x.
    float width;
    TextAlign align;
    TextVerticalAlign vertical_align;
    // In heights of a line.
    float line_spacing;
    TextDirection direction;
} TextStyle;

typedef struct {
    float width, height;
    uint32_t lines;
} TextExtent;

// These two draw and measure shaped text, and work only in `draw`.
VITRINE_PRINTF(4) void hud_shaped_text(float x, float y, TextStyle style, const char *text, ...);
VITRINE_PRINTF(2) TextExtent hud_measure_shaped(TextStyle style, const char *text, ...);

#endif
