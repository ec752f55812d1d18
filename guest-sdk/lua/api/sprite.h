// Sprites and 2D vectors.
#ifndef SPRITE_H
#define SPRITE_H

#include "api.h"

// ---- vec2.c

// Sets the global `vec2`.
void open_vec2(lua_State *L);
void push_vec2(lua_State *L, double x, double y);
// Reads a table with the numbers `x` and `y`, or a list of two. Returns false for anything else.
bool to_vec2(lua_State *L, int at, double *xy);
void expect_vec2(lua_State *L, int at, const char *what, float *xy);
// A field that is a vec2 or a list of two or three numbers. What it lacks is from `otherwise`.
Vec3 planar_field(lua_State *L, int table, const char *name, Vec3 otherwise);
// The arguments from this one on: a vec2 or x and y, and then z or else `otherwise`.
Vec3 check_planar(lua_State *L, int argument, float otherwise);

// ---- sprite_style.c

// How a sprite is shown, laid out as the end of one of `draw.sprite-instances`.
typedef struct {
    // Zeros are the default, here and for the region.
    float size[2];
    float pivot[2];
    uint32_t region[4];
    uint32_t options;
} Style;

// Its parts, by the names that entities, templates and options have for them. The last four are
// in the order of the options' bits.
typedef enum { SIZE, PIVOT, REGION, FLIP_X, FLIP_Y, BLEND, Y_SORT, STYLE_PARTS } StylePart;
#define STYLE_NAMES "size", "pivot", "region", "flip_x", "flip_y", "blend", "y_sort"

extern const Style PLAIN_STYLE;

// Checks the value at an index, and puts it in a style. Nil is the default.
void expect_style_part(lua_State *L, int at, StylePart part, Style *style);
void push_style_part(lua_State *L, StylePart part, const Style *style);
// The style in a table's fields.
Style read_style(lua_State *L, int table);
// Copies a part from or to an entity that the host knows.
void ask_style_part(uint32_t id, StylePart part, Style *style);
void tell_style_part(uint32_t id, StylePart part, const Style *style);
// Raises if there is no such texture. One that the game is yet to make passes.
void check_sprite(lua_State *L, Text texture);
float expect_anim_speed(lua_State *L, int at);

// ---- sheets.c: more of `hud`, `vitrine.draw` and `vitrine.assets`

extern const Function HUD_SPRITE_FUNCTIONS[], DRAW_SPRITE_FUNCTIONS[], SHEET_FUNCTIONS[];

#endif
