// The text of the table `hud`.
#include "api.h"

#include <math.h>

// The built-in font's cell, and the sizes that the host draws.
enum { CELL = 8, LARGEST_SIZE = 512 };

// The length of the character at `at`. A byte that is not UTF-8 counts as one.
static size_t character_bytes(const uint8_t *at, const uint8_t *end) {
    size_t length = decode_character(at, end, NULL);
    return length ? length : 1;
}

static bool is_in_font(uint32_t code) {
    static const uint16_t BEYOND_LATIN_1[] = u"€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ";
    if (code < 0x100) return code == '\n' || (code >= ' ' && code < 0x7f) || code >= 0xa0;
    for (const uint16_t *known = BEYOND_LATIN_1; *known; known++) {
        if (*known == code) return true;
    }
    return false;
}

// Any value, as `tostring` writes it. It stays on the stack.
static Text check_shown(lua_State *L, int argument) {
    Text text;
    luaL_checkany(L, argument);
    text.ptr = (uint8_t *)luaL_tolstring(L, argument, &text.len);
    return text;
}

static lua_Integer check_scale(lua_State *L, int argument) {
    lua_Integer scale = luaL_optinteger(L, argument, 1);
    luaL_argcheck(L, scale <= LARGEST_SIZE / CELL, argument, "the largest scale is 64");
    return scale < 1 ? 1 : scale;
}

// The characters of the longest line.
static lua_Integer count_columns(Text text) {
    lua_Integer widest = 0;
    lua_Integer column = 0;
    const uint8_t *end = text.ptr + text.len;
    for (const uint8_t *at = text.ptr; at < end; at += character_bytes(at, end)) {
        column = *at == '\n' ? 0 : column + 1;
        if (column > widest) widest = column;
    }
    return widest;
}

static void add_text(const TextStyle *style, Text text, const float place[2], Color color) {
    add_word(&hud_words, style->is_shaped ? DRAW_OVERLAY_SHAPED_TEXT : DRAW_OVERLAY_TEXT);
    add_span(&hud_words, &hud_strings, style->font);
    add_span(&hud_words, &hud_strings, text);
    add_floats(&hud_words, place, 2);
    add_float(&hud_words, style->size);
    add_word(&hud_words, color_word(color));
    add_text_style(&hud_words, style);
    end_hud_command();
}

static int text_with_options(lua_State *L) {
    enum { SHOWN = 3, OPTIONS };
    float place[] = {luaL_checknumber(L, 1), luaL_checknumber(L, 2)};
    check_shown(L, SHOWN);
    Text shown = to_text(L, -1);
    check_option_names(
        L, OPTIONS, " font size color width align vertical_align line_spacing direction shaped ");
    TextStyle style = to_text_style(L, OPTIONS);
    add_text(&style, shown, place, color_field(L, OPTIONS, "color"));
    return 0;
}

static int text(lua_State *L) {
    // A table with items is a colour.
    if (lua_istable(L, 4) && lua_rawlen(L, 4) == 0) return text_with_options(L);
    lua_Integer size = CELL * check_scale(L, 5);
    float place[] = {luaL_checknumber(L, 1), luaL_checknumber(L, 2)};
    Color color = to_color(L, 4);
    Text given = check_shown(L, 3);
    Buffer *shown = scratch();
    const uint8_t *end = given.ptr + given.len;
    for (const uint8_t *at = given.ptr; at < end; at += character_bytes(at, end)) {
        uint32_t code = 0;
        size_t length = decode_character(at, end, &code);
        if (is_in_font(code)) {
            add_bytes(shown, at, length);
        } else {
            add_string(shown, code && code < ' ' ? " " : "?");
        }
    }
    add_text(&(TextStyle){.font = TEXT(""), .size = size}, text_of(shown), place, color);
    lua_pushnumber(L, count_columns(given) * size);
    return 1;
}

static int text_width(lua_State *L) {
    lua_Integer size = CELL * check_scale(L, 2);
    lua_pushinteger(L, count_columns(check_shown(L, 1)) * size);
    return 1;
}

typedef struct {
    Buffer *out;
    // How many characters a line takes, and how many the last has.
    double room;
    lua_Integer column;
    lua_Integer lines;
} Paragraphs;

static void start_line(Paragraphs *wrapped) {
    add_string(wrapped->out, "\n");
    wrapped->column = 0;
    wrapped->lines++;
}

static void add_word_of_text(Paragraphs *wrapped, Text word) {
    if (wrapped->column > 0 && wrapped->column + 1 + count_columns(word) > wrapped->room) {
        start_line(wrapped);
    } else if (wrapped->column > 0) {
        add_string(wrapped->out, " ");
        wrapped->column++;
    }
    const uint8_t *end = word.ptr + word.len;
    for (const uint8_t *at = word.ptr; at < end; at += character_bytes(at, end)) {
        if (wrapped->column >= wrapped->room) start_line(wrapped);
        add_bytes(wrapped->out, at, character_bytes(at, end));
        wrapped->column++;
    }
}

static int wrap(lua_State *L) {
    double room = floor(luaL_checknumber(L, 2) / (CELL * check_scale(L, 3)));
    Text given = check_shown(L, 1);
    Paragraphs wrapped = {scratch(), fmax(room, 1), 0, 1};
    size_t start = 0;
    for (size_t at = 0; at <= given.len; at++) {
        if (at < given.len && given.ptr[at] != ' ' && given.ptr[at] != '\n') continue;
        if (at > start) add_word_of_text(&wrapped, (Text){given.ptr + start, at - start});
        if (given.ptr[at] == '\n') start_line(&wrapped);
        start = at + 1;
    }
    push_text(L, text_of(wrapped.out));
    lua_pushinteger(L, wrapped.lines);
    return 2;
}

static int measure(lua_State *L) {
    check_options(L, 2);
    check_shown(L, 1);
    Text shown = to_text(L, -1);
    TextStyle style = to_text_style(L, 2);
    if (!style.is_shaped) {
        cartridge_tuple2_f32_f32_t extent;
        assets_measure_text(&style.font, style.size, &shown, &extent);
        lua_Integer lines = 1;
        for (size_t at = 0; at < shown.len; at++) lines += shown.ptr[at] == '\n';
        push_floats(L, &extent.f0, 2);
        lua_pushinteger(L, lines);
        return 3;
    }
    if (phase != DRAWING) {
        return luaL_error(L,
                          "shaped text can be measured only in game.draw; elsewhere give "
                          "`shaped = false`, and no option that wraps or aligns");
    }
    cartridge_list_u32_t settings = {style.words, style.count};
    cartridge_tuple3_f32_f32_u32_t extent;
    draw_measure(&style.font, style.size, &shown, &settings, &extent);
    push_floats(L, &extent.f0, 2);
    lua_pushinteger(L, extent.f2);
    return 3;
}

const Function HUD_TEXT_FUNCTIONS[] = {
    {"text", text, DRAWS},
    {"text_width", text_width, 0},
    {"wrap", wrap, 0},
    {"measure", measure, READS},
    {0},
};
