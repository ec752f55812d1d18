// Implements the controls of vitrine.h. Every name is weak.
#include <string.h>

#include "vitrine.h"

#define WEAK __attribute__((weak))

static cartridge_tuple3_bool_bool_bool_t state_of(const char *action, uint32_t player) {
    cartridge_tuple3_bool_bool_bool_t state;
    input_action(STR(action), player, &state);
    return state;
}

WEAK bool vitrine_pressed(const char *action, uint32_t player) {
    return state_of(action, player).f0;
}

WEAK bool vitrine_down(const char *action, uint32_t player) { return state_of(action, player).f1; }

WEAK bool vitrine_released(const char *action, uint32_t player) {
    return state_of(action, player).f2;
}

WEAK float vitrine_axis(const char *axis, uint32_t player) {
    return input_axis(STR(axis), player) / 100.0f;
}

static bool continues_a_character(uint8_t byte) { return (byte & 0xc0) == 0x80; }

WEAK bool vitrine_edit(char *line, size_t size, uint32_t player) {
    cartridge_string_t typed;
    input_text(player, &typed);
    size_t length = strlen(line);
    size_t at = 0;
    while (at < typed.len && typed.ptr[at] != '\n') {
        size_t width = 1;
        while (at + width < typed.len && continues_a_character(typed.ptr[at + width])) width++;
        if (typed.ptr[at] == '\b') {
            while (length > 0 && continues_a_character(line[--length])) {}
        } else if (length + width < size) {
            memcpy(line + length, typed.ptr + at, width);
            length += width;
        }
        at += width;
    }
    line[length] = 0;
    bool is_ended = at < typed.len;
    cartridge_string_free(&typed);
    return is_ended;
}
