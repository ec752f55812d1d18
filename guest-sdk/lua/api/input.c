// The table `input`.
#include "api.h"

enum { MOST_PLAYERS = 4 };

// In the order of their bits.
static const char *const BUTTONS[] = {"up", "down", "left", "right", "a", "b", "select", "cancel"};
static const char *const POINTER_BUTTONS[] = {"left", "right", "middle"};

// The pads that have been asked for in this tick.
static input_pad_state_t pads[MOST_PLAYERS];
static bool knows_pad[MOST_PLAYERS];

void forget_input(void) { memset(knows_pad, 0, sizeof knows_pad); }

// The pad of the player in an argument, who is the first if that is left out.
static input_pad_state_t check_pad(lua_State *L, int argument) {
    lua_Integer player = luaL_optinteger(L, argument, 1) - 1;
    luaL_argcheck(L, player >= 0 && player < MOST_PLAYERS, argument, "players count from 1 to 4");
    if (!knows_pad[player]) input_pad(player, &pads[player]);
    knows_pad[player] = true;
    return pads[player];
}

static unsigned check_button(lua_State *L, const char *const *names, size_t count) {
    const char *name = luaL_checkstring(L, 1);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, names[i]) == 0) return 1u << i;
    }
    return luaL_error(L, "unknown button \"%s\"", name);
}

static int push_button(lua_State *L, input_buttons_t buttons) {
    lua_pushboolean(L, buttons & check_button(L, BUTTONS, COUNT(BUTTONS)));
    return 1;
}

static int down(lua_State *L) { return push_button(L, check_pad(L, 2).held); }

static int pressed(lua_State *L) { return push_button(L, check_pad(L, 2).pressed); }

static int released(lua_State *L) { return push_button(L, check_pad(L, 2).released); }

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
    {"dpad", dpad, READS},
    {"players", players, READS},
    {"pointer", pointer, READS},
    {"wheel", wheel, READS},
    {"pointer_down", pointer_down, READS},
    {"pointer_pressed", pointer_pressed, READS},
    {"pointer_released", pointer_released, READS},
    {0},
};
