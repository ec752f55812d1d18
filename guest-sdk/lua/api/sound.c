// The table `vitrine.sound`.
#include "entity.h"

typedef struct {
    uint32_t entity;
    Vec3 point;
} Place;

// Reads the field `at`, an entity or a point, if the table has it.
static bool place_field(lua_State *L, int table, Place *place) {
    if (!push_field(L, table, "at")) return false;
    if (phase < PLAYING) luaL_error(L, "there is no scene yet; place a sound from game.init on");
    Entity *entity = to_object(L, -1, ENTITY);
    if (!entity) {
        *place = (Place){0, expect_vec3(L, -1, "at")};
    } else if (entity->is_in_host) {
        *place = (Place){entity->id, {0, 0, 0}};
    } else {
        *place = (Place){0, entity->world_position};
    }
    return true;
}

static int start(lua_State *L, bool loops) {
    Text name = check_text(L, 1);
    check_options(L, 2);
    check_option_names(L, 2, " volume pitch pan at near far ");
    float volume = number_field(L, 2, "volume", 1);
    float pitch = number_field(L, 2, "pitch", 1);
    Place at;
    if (place_field(L, 2, &at)) {
        // Either distance alone gives the other.
        float near = number_field(L, 2, "near", number_field(L, 2, "far", 50) / 10);
        cartridge_tuple2_f32_f32_t range = {near, number_field(L, 2, "far", near * 10)};
        lua_pushinteger(L,
                        sound_play_at(&name, volume, pitch, at.entity, &at.point, &range, loops));
    } else {
        float pan = number_field(L, 2, "pan", 0);
        lua_pushinteger(L, (loops ? sound_start_loop : sound_play)(&name, volume, pitch, pan));
    }
    return 1;
}

static int play(lua_State *L) { return start(L, false); }

static int loop(lua_State *L) { return start(L, true); }

static int listener(lua_State *L) {
    Entity *entity = lua_isnoneornil(L, 1) ? NULL : check_entity(L, 1);
    sound_set_listener(entity && entity->is_in_host ? entity->id : 0);
    return 0;
}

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
    Place at;
    if (place_field(L, 2, &at)) sound_set_place(voice, at.entity, &at.point);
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
    {"set", set, CHANGES | HOST_CHECKS},
    {"listener", listener, SCENE | CHANGES},
    {"fade", fade, CHANGES},
    {"music", music, CHANGES | HOST_CHECKS},
    {0},
};
