// The table `input`.
#include "api.h"

enum { MOST_PLAYERS = 4, MOST_NAMES = 40, MOST_TYPED = 32 };
enum { PRESSED = 1, HELD = 2, RELEASED = 4, KNOWN = 8 };

// In the order of their bits.
static const char *const POINTER_BUTTONS[] = {"left", "right", "middle"};

// The pads and the actions that have been asked for in this tick.
static input_pad_state_t pads[MOST_PLAYERS];
static bool knows_pad[MOST_PLAYERS];
static uint8_t actions[MOST_PLAYERS][MOST_NAMES];

// These last for the run.
static Texts known_actions, known_axes;
static bool knows_names;

void forget_input(void) {
    memset(knows_pad, 0, sizeof knows_pad);
    memset(actions, 0, sizeof actions);
}

// The player in an argument, from 0, who is the first if that is left out.
static uint32_t check_player(lua_State *L, int argument) {
    lua_Integer player = luaL_optinteger(L, argument, 1);
    luaL_argcheck(L, player >= 1 && player <= MOST_PLAYERS, argument, "players count from 1 to 4");
    return player - 1;
}

static input_pad_state_t check_pad(lua_State *L, int argument) {
    uint32_t player = check_player(L, argument);
    if (!knows_pad[player]) input_pad(player, &pads[player]);
    knows_pad[player] = true;
    return pads[player];
}

// The position of the first argument among `known_actions` or `known_axes`.
static size_t check_control(lua_State *L, const Texts *names, const char *what) {
    if (!knows_names) {
        input_action_names(&known_actions);
        input_axis_names(&known_axes);
        knows_names = true;
    }
    size_t length;
    const char *name = luaL_checklstring(L, 1, &length);
    for (size_t i = 0; i < names->len; i++) {
        if (names->ptr[i].len == length && memcmp(names->ptr[i].ptr, name, length) == 0) return i;
    }
    luaL_Buffer known;
    luaL_buffinit(L, &known);
    for (size_t i = 0; i < names->len; i++) {
        if (i > 0) luaL_addstring(&known, ", ");
        luaL_addlstring(&known, (const char *)names->ptr[i].ptr, names->ptr[i].len);
    }
    if (names->len == 0) luaL_addstring(&known, "none");
    luaL_pushresult(&known);
    return luaL_error(L, "unknown %s \"%s\"; this game has %s", what, name, lua_tostring(L, -1));
}

static unsigned check_button(lua_State *L, const char *const *names, size_t count) {
    const char *name = luaL_checkstring(L, 1);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) return 1u << i;
    }
    return luaL_error(L, "unknown button \"%s\"", name);
}

static int push_action(lua_State *L, int wanted) {
    uint32_t player = check_player(L, 2);
    size_t index = check_control(L, &known_actions, "button");
    uint8_t *state = &actions[player][index];
    if (!*state) {
        cartridge_tuple3_bool_bool_bool_t now;
        input_action(&known_actions.ptr[index], player, &now);
        *state = KNOWN | now.f0 * PRESSED | now.f1 * HELD | now.f2 * RELEASED;
    }
    lua_pushboolean(L, *state & wanted);
    return 1;
}

static int down(lua_State *L) { return push_action(L, HELD); }

static int pressed(lua_State *L) { return push_action(L, PRESSED); }

static int released(lua_State *L) { return push_action(L, RELEASED); }

static int axis(lua_State *L) {
    uint32_t player = check_player(L, 2);
    size_t index = check_control(L, &known_axes, "axis");
    lua_pushnumber(L, input_axis(&known_axes.ptr[index], player) / 100.0);
    return 1;
}

static int text(lua_State *L) {
    Text typed;
    input_text(check_player(L, 1), &typed);
    take_text(L, &typed);
    return 1;
}

static bool continues_a_character(char byte) { return (byte & 0xc0) == 0x80; }

static int edit(lua_State *L) {
    size_t length;
    const char *given = luaL_checklstring(L, 1, &length);
    lua_Integer room = luaL_optinteger(L, 2, LUA_MAXINTEGER / 2);
    luaL_argcheck(L, room >= 0, 2, "the length must be 0 or more");
    if (room > LUA_MAXINTEGER / 2) room = LUA_MAXINTEGER / 2;
    uint32_t player = check_player(L, 3);
    luaL_Buffer buffer;
    char *line = luaL_buffinitsize(L, &buffer, length + MOST_TYPED);
    memcpy(line, given, length);
    for (size_t i = 0; i < length; i++) room -= !continues_a_character(line[i]);

    Text typed;
    input_text(player, &typed);
    size_t at = 0;
    for (bool fits = false; at < typed.len && typed.ptr[at] != '\n'; at++) {
        char byte = typed.ptr[at];
        if (byte == '\b') {
            room += length > 0;
            while (length > 0 && continues_a_character(line[--length])) {
            }
            continue;
        }
        if (!continues_a_character(byte)) {
            fits = room > 0;
            room -= fits;
        }
        if (fits) line[length++] = byte;
    }
    bool is_ended = at < typed.len;
    cartridge_string_free(&typed);
    luaL_pushresultsize(&buffer, length);
    lua_pushboolean(L, is_ended);
    return 2;
}

static int motion(lua_State *L) {
    cartridge_tuple2_s32_s32_t by;
    input_motion(check_player(L, 1), &by);
    return push_integers(L, by.f0, by.f1);
}

static int capture_pointer(lua_State *L) {
    input_capture_pointer(lua_isnone(L, 1) || lua_toboolean(L, 1));
    return 0;
}

static int dpad(lua_State *L) {
    input_buttons_t held = check_pad(L, 1).held;
    return push_integers(L, !!(held & INPUT_BUTTONS_RIGHT) - !!(held & INPUT_BUTTONS_LEFT),
                         !!(held & INPUT_BUTTONS_UP) - !!(held & INPUT_BUTTONS_DOWN));
}

static int players(lua_State *L) {
    lua_pushinteger(L, run_players());
    return 1;
}

static input_pointer_state_t pointer_now(void) {
    input_pointer_state_t now;
    input_pointer(&now);
    return now;
}

static int pointer(lua_State *L) {
    input_pointer_state_t now = pointer_now();
    return push_integers(L, now.x, now.y);
}

static int wheel(lua_State *L) {
    lua_pushinteger(L, pointer_now().wheel);
    return 1;
}

static int push_pointer_button(lua_State *L, input_pointer_buttons_t buttons) {
    bool is_given = !lua_isnoneornil(L, 1);
    unsigned button = is_given ? check_button(L, POINTER_BUTTONS, COUNT(POINTER_BUTTONS))
                               : INPUT_POINTER_BUTTONS_LEFT;
    lua_pushboolean(L, buttons & button);
    return 1;
}

static int pointer_down(lua_State *L) { return push_pointer_button(L, pointer_now().held); }

static int pointer_pressed(lua_State *L) { return push_pointer_button(L, pointer_now().pressed); }

static int pointer_released(lua_State *L) { return push_pointer_button(L, pointer_now().released); }

const Function INPUT_FUNCTIONS[] = {
    {"down", down, READS},
    {"pressed", pressed, READS},
    {"released", released, READS},
    {"axis", axis, READS},
    {"text", text, READS},
    {"edit", edit, READS},
    {"motion", motion, READS},
    {"capture_pointer", capture_pointer, CHANGES},
    {"dpad", dpad, READS},
    {"players", players, READS},
    {"pointer", pointer, READS},
    {"wheel", wheel, READS},
    {"pointer_down", pointer_down, READS},
    {"pointer_pressed", pointer_pressed, READS},
    {"pointer_released", pointer_released, READS},
    {0},
};
