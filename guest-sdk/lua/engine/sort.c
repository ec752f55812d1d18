// `table.sort`: a stable merge sort, whose comparison may yield.
#include "engine.h"

// What lies on the stack throughout.
enum { LIST = 1, LESS, MERGE, FROM, TO };

// Two runs of FROM that are being merged into TO, as indexes from 1.
typedef struct {
    lua_Integer count;
    lua_Integer width;
    lua_Integer left, left_end;
    lua_Integer right, right_end;
    lua_Integer out;
} Merge;

static void move_item(lua_State *L, Merge *merge, bool takes_right) {
    lua_rawgeti(L, FROM, takes_right ? merge->right++ : merge->left++);
    lua_rawseti(L, TO, merge->out++);
}

static lua_Integer at_most(lua_Integer value, lua_Integer most) {
    return value < most ? value : most;
}

// Goes on to the next two runs. Returns false once FROM is sorted.
static bool next_runs(lua_State *L, Merge *merge) {
    if (merge->out > merge->count) {
        lua_rotate(L, FROM, 1);
        merge->width *= 2;
        merge->out = 1;
    }
    merge->left = merge->out;
    merge->left_end = at_most(merge->left + merge->width, merge->count + 1);
    merge->right = merge->left_end;
    merge->right_end = at_most(merge->right + merge->width, merge->count + 1);
    return merge->width < merge->count;
}

static bool pop_truth(lua_State *L) {
    bool truth = lua_toboolean(L, -1);
    lua_settop(L, TO);
    return truth;
}

static int go_on(lua_State *L, int status, lua_KContext context) {
    Merge *merge = lua_touserdata(L, MERGE);
    bool has_function = !lua_isnil(L, LESS);
    if (status == LUA_YIELD) move_item(L, merge, pop_truth(L));
    do {
        while (merge->left < merge->left_end && merge->right < merge->right_end) {
            budget_step(L);
            if (has_function) lua_pushvalue(L, LESS);
            lua_rawgeti(L, FROM, merge->right);
            lua_rawgeti(L, FROM, merge->left);
            if (has_function) {
                lua_callk(L, 2, 1, context, go_on);
            } else {
                lua_pushboolean(L, lua_compare(L, -2, -1, LUA_OPLT));
            }
            move_item(L, merge, pop_truth(L));
        }
        while (merge->out < merge->right_end) move_item(L, merge, merge->left == merge->left_end);
    } while (next_runs(L, merge));

    for (lua_Integer i = 1; i <= merge->count; i++) {
        lua_rawgeti(L, FROM, i);
        lua_seti(L, LIST, i);
    }
    return 0;
}

int dialect_sort(lua_State *L) {
    luaL_checktype(L, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, LESS)) luaL_checktype(L, LESS, LUA_TFUNCTION);
    lua_settop(L, LESS);
    lua_Integer count = luaL_len(L, LIST);
    if (count < 2) return 0;
    luaL_argcheck(L, count < INT_MAX, LIST, "array too big");

    Merge *merge = lua_newuserdatauv(L, sizeof(Merge), 0);
    *merge = (Merge){.count = count, .width = 1, .out = 1};
    lua_createtable(L, count, 0);
    lua_createtable(L, count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(L, LIST, i);
        lua_rawseti(L, FROM, i);
    }
    next_runs(L, merge);
    return go_on(L, LUA_OK, 0);
}
