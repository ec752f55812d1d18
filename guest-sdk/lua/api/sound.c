// The table `vitrine.sound`.
#include "api.h"

static int start(lua_State *L, sound_voice_t (*import)(Text *, float, float, float)) {
    Text name = check_text(L, 1);
    check_options(L, 2);
    float volume = number_field(L, 2, "volume", 1);
    float pitch = number_field(L, 2, "pitch", 1);
    lua_pushinteger(L, import(&name, volume, pitch, number_field(L, 2, "pan", 0)));
    return 1;
}

static int play(lua_State *L) { return start(L, sound_play); }

static int loop(lua_State *L) { return start(L, sound_start_loop); }

static int stop(lua_State *L) {
    sound_stop(luaL_checkinteger(L, 1));
    return 0;
}

static int stop_all(lua_State *L) {
    (void)L;
    sound_stop_all();
    return 0;
}

static int set(lua_State *L) {
    sound_voice_t voice = luaL_checkinteger(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    if (push_field(L, 2, "volume")) sound_set_volume(voice, expect_number(L, -1, "volume"));
    if (push_field(L, 2, "pitch")) sound_set_pitch(voice, expect_number(L, -1, "pitch"));
    if (push_field(L, 2, "pan")) sound_set_pan(voice, expect_number(L, -1, "pan"));
    return 0;
}

static int fade(lua_State *L) {
    sound_voice_t voice = luaL_checkinteger(L, 1);
    sound_fade(voice, luaL_checknumber(L, 2), luaL_checknumber(L, 3), lua_toboolean(L, 4));
    return 0;
}

static int music(lua_State *L) {
    Text name = optional_text(L, 1);
    check_options(L, 2);
    check_option_names(L, 2, " volume fade ");
    float volume = number_field(L, 2, "volume", 1);
    lua_pushinteger(L, sound_music(&name, volume, number_field(L, 2, "fade", 1)));
    return 1;
}

const Function SOUND_FUNCTIONS[] = {
    {"play", play, CHANGES | HOST_CHECKS},
    {"loop", loop, CHANGES | HOST_CHECKS},
    {"stop", stop, CHANGES},
    {"stop_all", stop_all, CHANGES},
    {"set", set, CHANGES},
    {"fade", fade, CHANGES},
    {"music", music, CHANGES | HOST_CHECKS},
    {0},
};
