// The type `vec2`: a table of `x` and `y`, so that states and saves can hold one.
#include "arithmetic.h"
#include "sprite.h"

#include <math.h>

void push_vec2(lua_State *L, double x, double y) {
    lua_createtable(L, 0, 2);
    set_number(L, "x", x);
    set_number(L, "y", y);
    luaL_setmetatable(L, "vec2");
}

bool to_vec2(lua_State *L, int at, double *xy) {
    if (!lua_istable(L, at)) return false;
    at = lua_absindex(L, at);
    for (int i = 0; i < 2; i++) {
        if (!push_field(L, at, i ? "y" : "x")) lua_rawgeti(L, at, i + 1);
        bool is_number = lua_type(L, -1) == LUA_TNUMBER;
        xy[i] = lua_tonumber(L, -1);
        lua_pop(L, 1);
        if (!is_number) return false;
    }
    return true;
}

void expect_vec2(lua_State *L, int at, const char *what, float *xy) {
    double given[2] = {0};
    if (!to_vec2(L, at, given)) luaL_error(L, "%s must be a vec2 or a list of 2 numbers", what);
    xy[0] = given[0];
    xy[1] = given[1];
}

Vec3 planar_field(lua_State *L, int table, const char *name, Vec3 otherwise) {
    if (!push_field(L, table, name)) return otherwise;
    double xy[2];
    if (to_vec2(L, -1, xy) && lua_rawlen(L, -1) < 3) {
        otherwise = (Vec3){xy[0], xy[1], otherwise.z};
    } else {
        otherwise = expect_vec3(L, -1, name);
    }
    lua_pop(L, 1);
    return otherwise;
}

Vec3 check_planar(lua_State *L, int argument, float otherwise) {
    double xy[2];
    if (!to_vec2(L, argument, xy)) {
        xy[0] = luaL_checknumber(L, argument);
        xy[1] = luaL_checknumber(L, ++argument);
    }
    return (Vec3){xy[0], xy[1], luaL_optnumber(L, argument + 1, otherwise)};
}

typedef struct {
    double x, y;
} Pair;

static Pair check_pair(lua_State *L, int argument) {
    double xy[2] = {0};
    if (!to_vec2(L, argument, xy)) luaL_typeerror(L, argument, "vec2");
    return (Pair){xy[0], xy[1]};
}

// A number stands for a vector that has it twice.
static Pair check_factor(lua_State *L, int argument) {
    if (lua_type(L, argument) != LUA_TNUMBER) return check_pair(L, argument);
    return (Pair){lua_tonumber(L, argument), lua_tonumber(L, argument)};
}

static int give(lua_State *L, double x, double y) {
    push_vec2(L, x, y);
    return 1;
}

static int give_number(lua_State *L, double number) {
    lua_pushnumber(L, number);
    return 1;
}

static double length_of(double x, double y) { return sqrt(x * x + y * y); }

static int make(lua_State *L) {
    if (lua_isnone(L, 1)) return give(L, 0, 0);
    if (!lua_istable(L, 1)) return give(L, luaL_checknumber(L, 1), luaL_checknumber(L, 2));
    Pair v = check_pair(L, 1);
    return give(L, v.x, v.y);
}

static int add(lua_State *L) {
    Pair a = check_pair(L, 1);
    Pair b = check_pair(L, 2);
    return give(L, a.x + b.x, a.y + b.y);
}

static int subtract(lua_State *L) {
    Pair a = check_pair(L, 1);
    Pair b = check_pair(L, 2);
    return give(L, a.x - b.x, a.y - b.y);
}

static int multiply(lua_State *L) {
    Pair a = check_factor(L, 1);
    Pair b = check_factor(L, 2);
    return give(L, a.x * b.x, a.y * b.y);
}

static int divide(lua_State *L) {
    Pair a = check_factor(L, 1);
    Pair b = check_factor(L, 2);
    return give(L, a.x / b.x, a.y / b.y);
}

static int negate(lua_State *L) {
    Pair v = check_pair(L, 1);
    return give(L, -v.x, -v.y);
}

static int equal(lua_State *L) {
    double a[2];
    double b[2];
    lua_pushboolean(L, to_vec2(L, 1, a) && to_vec2(L, 2, b) && a[0] == b[0] && a[1] == b[1]);
    return 1;
}

static int unpack(lua_State *L) {
    Pair v = check_pair(L, 1);
    lua_pushnumber(L, v.x);
    lua_pushnumber(L, v.y);
    return 2;
}

static int describe(lua_State *L) {
    unpack(L);
    const char *x = luaL_tolstring(L, -2, NULL);
    const char *y = luaL_tolstring(L, -2, NULL);
    lua_pushfstring(L, "vec2(%s, %s)", x, y);
    return 1;
}

static int length(lua_State *L) {
    Pair v = check_pair(L, 1);
    return give_number(L, length_of(v.x, v.y));
}

static int normalized(lua_State *L) {
    Pair v = check_pair(L, 1);
    double size = length_of(v.x, v.y);
    return size == 0 ? give(L, 0, 0) : give(L, v.x / size, v.y / size);
}

static int dot(lua_State *L) {
    Pair a = check_pair(L, 1);
    Pair b = check_pair(L, 2);
    return give_number(L, a.x * b.x + a.y * b.y);
}

static int distance(lua_State *L) {
    Pair a = check_pair(L, 1);
    Pair b = check_pair(L, 2);
    return give_number(L, length_of(b.x - a.x, b.y - a.y));
}

static int lerp(lua_State *L) {
    Pair a = check_pair(L, 1);
    Pair b = check_pair(L, 2);
    double share = luaL_checknumber(L, 3);
    return give(L, a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share);
}

static int angle(lua_State *L) {
    Pair v = check_pair(L, 1);
    return give_number(L, exact_atan2(v.y, v.x));
}

static int rotated(lua_State *L) {
    Pair v = check_pair(L, 1);
    double radians = luaL_checknumber(L, 2);
    double sine = exact_sin(radians);
    double cosine = exact_cos(radians);
    return give(L, v.x * cosine - v.y * sine, v.x * sine + v.y * cosine);
}

void open_vec2(lua_State *L) {
    static const Function METHODS[] = {
        {"length", length, 0},
        {"normalized", normalized, 0},
        {"dot", dot, 0},
        {"distance", distance, 0},
        {"lerp", lerp, 0},
        {"angle", angle, 0},
        {"rotated", rotated, 0},
        {"unpack", unpack, 0},
        {0},
    };
    static const Function OPERATORS[] = {
        {"__add", add, 0},           {"__sub", subtract, 0},
        {"__mul", multiply, 0},      {"__div", divide, 0},
        {"__unm", negate, 0},        {"__eq", equal, 0},
        {"__tostring", describe, 0}, {0},
    };
    define_type(L, "vec2", METHODS);
    set_functions(L, OPERATORS);
    lua_pop(L, 1);
    lua_register(L, "vec2", make);
}
