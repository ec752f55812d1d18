// The table `vitrine.view`: the scene's light, background and fog.
#include "api.h"
#include "arithmetic.h"

static int light(lua_State *L) {
    view_tuple3_vec3_color_color_t now;
    view_light(&now);
    lua_newtable(L);
    push_float_list(L, &now.f0.x, 3);
    lua_setfield(L, -2, "direction");
    push_float_list(L, &now.f1.r, 4);
    lua_setfield(L, -2, "color");
    push_float_list(L, &now.f2.r, 4);
    lua_setfield(L, -2, "ambient");
    return 1;
}

view_tuple3_vec3_color_color_t to_light(lua_State *L, int table) {
    view_tuple3_vec3_color_color_t now;
    view_light(&now);
    now.f0 = vec3_field(L, table, "direction", now.f0);
    if (push_field(L, table, "color")) now.f1 = to_color(L, -1);
    if (push_field(L, table, "ambient")) now.f2 = to_color(L, -1);
    return now;
}

static int set_light(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    view_tuple3_vec3_color_color_t next = to_light(L, 1);
    view_set_light(&next.f0, &next.f1, &next.f2);
    return 0;
}

static int background(lua_State *L) {
    Color color;
    view_background(&color);
    push_float_list(L, &color.r, 4);
    return 1;
}

static int set_background(lua_State *L) {
    Color color = to_color(L, 1);
    view_set_background(&color);
    return 0;
}

static int set_fog(lua_State *L) {
    Color color = to_color(L, 1);
    view_set_fog(&color, luaL_optnumber(L, 2, 0), luaL_optnumber(L, 3, 0));
    return 0;
}

static int linear(lua_State *L) {
    Color color = to_color(L, 1);
    for (float *part = &color.r; part < &color.a; part++) {
        *part = *part <= 0.04045 ? *part / 12.92 : exact_pow((*part + 0.055) / 1.055, 2.4);
    }
    push_float_list(L, &color.r, 4);
    return 1;
}

const Function VIEW_FUNCTIONS[] = {
    {"light", light, SCENE},
    {"set_light", set_light, SCENE | CHANGES},
    {"background", background, SCENE},
    {"set_background", set_background, SCENE | CHANGES},
    {"set_fog", set_fog, SCENE | CHANGES},
    {"linear", linear, 0},
    {0},
};
