// The table `volume`, and the meshes of volumes.
#include "api.h"

enum { MOST_CELLS = 1 << 22, IDS = 256 };

typedef struct {
    Type type;
    int32_t size[3];
    // x runs fastest, and then y.
    uint8_t cells[];
} Volume;

static Volume *check_volume(lua_State *L) { return check_object(L, 1, VOLUME, "volume"); }

static int new_volume(lua_State *L) {
    int32_t size[3];
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = check_int32(L, axis + 1);
        luaL_argcheck(L, size[axis] > 0, axis + 1, "a size must be at least 1");
        count *= size[axis];
    }
    if (count > MOST_CELLS) return luaL_error(L, "a volume holds at most %d cells", MOST_CELLS);
    Volume *volume = lua_newuserdatauv(L, sizeof *volume + (size_t)count, 0);
    *volume = (Volume){VOLUME, {size[0], size[1], size[2]}};
    memset(volume->cells, 0, (size_t)count);
    luaL_setmetatable(L, "volume");
    return 1;
}

static size_t index_of(const Volume *volume, int32_t x, int32_t y, int32_t z) {
    return x + volume->size[0] * (y + volume->size[1] * z);
}

// Reads three arguments into `cell`, and returns its index.
static size_t check_cell(lua_State *L, const Volume *volume, int argument, int32_t cell[3]) {
    bool is_inside = true;
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = check_int32(L, argument + axis);
        is_inside &= cell[axis] >= 0 && cell[axis] < volume->size[axis];
    }
    if (!is_inside) {
        luaL_error(L, "cell (%d, %d, %d) is outside the %d × %d × %d volume", cell[0], cell[1],
                   cell[2], volume->size[0], volume->size[1], volume->size[2]);
    }
    return index_of(volume, cell[0], cell[1], cell[2]);
}

static uint8_t check_id(lua_State *L, int argument) {
    lua_Integer id = luaL_checkinteger(L, argument);
    luaL_argcheck(L, id >= 0 && id < IDS, argument, "an id must be from 0 to 255");
    return id;
}

static int size(lua_State *L) {
    const Volume *volume = check_volume(L);
    for (int axis = 0; axis < 3; axis++) lua_pushinteger(L, volume->size[axis]);
    return 3;
}

static int get(lua_State *L) {
    const Volume *volume = check_volume(L);
    lua_pushinteger(L, volume->cells[check_cell(L, volume, 2, (int32_t[3]){0})]);
    return 1;
}

static int set(lua_State *L) {
    Volume *volume = check_volume(L);
    size_t index = check_cell(L, volume, 2, (int32_t[3]){0});
    volume->cells[index] = check_id(L, 5);
    return 0;
}

static int fill(lua_State *L) {
    Volume *volume = check_volume(L);
    int32_t from[3];
    int32_t to[3];
    check_cell(L, volume, 2, from);
    check_cell(L, volume, 5, to);
    uint8_t id = check_id(L, 8);
    for (int axis = 0; axis < 3; axis++) {
        int32_t first = from[axis];
        if (first <= to[axis]) continue;
        from[axis] = to[axis];
        to[axis] = first;
    }
    for (int32_t z = from[2]; z <= to[2]; z++) {
        for (int32_t y = from[1]; y <= to[1]; y++) {
            memset(&volume->cells[index_of(volume, from[0], y, z)], id, to[0] - from[0] + 1);
        }
    }
    return 0;
}

// Adds the sides of a cell that face emptiness or the outside.
static void add_cell(lua_State *L, int mesh, const Volume *volume, int32_t index, float width) {
    const int32_t *size = volume->size;
    int32_t strides[] = {1, size[0], size[0] * size[1]};
    int32_t cell[] = {index % size[0], index / size[0] % size[1], index / strides[2]};
    Vec3 least = {cell[0] * width, cell[1] * width, cell[2] * width};
    Vec3 greatest = {(cell[0] + 1) * width, (cell[1] + 1) * width, (cell[2] + 1) * width};
    for (int side = 0; side < 6; side++) {
        int axis = side / 2;
        int step = side % 2 ? -1 : 1;
        bool is_outside = cell[axis] + step < 0 || cell[axis] + step == size[axis];
        if (is_outside || !volume->cells[index + step * strides[axis]]) {
            add_box_side(L, mesh, side, least, greatest);
        }
    }
}

int mesh_voxels(lua_State *L) {
    enum { MATERIALS = 2, RESULT };
    const Volume *volume = check_volume(L);
    float width = luaL_optnumber(L, 3, 1);
    check_options(L, MATERIALS);
    new_mesh(L);
    const uint8_t *end = volume->cells + volume->size[0] * volume->size[1] * volume->size[2];
    bool is_used[IDS] = {0};
    for (const uint8_t *at = volume->cells; at < end; at++) is_used[*at] = true;
    for (int id = 1; id < IDS; id++) {
        if (!is_used[id]) continue;
        if (lua_rawgeti(L, MATERIALS, id) == LUA_TNIL) lua_pushliteral(L, "");
        expect_type(L, -1, LUA_TSTRING, "a material's name");
        to_name(L, -1);
        start_part(L, RESULT);
        lua_settop(L, RESULT);
        for (const uint8_t *at = volume->cells; (at = memchr(at, id, end - at)); at++) {
            add_cell(L, RESULT, volume, at - volume->cells, width);
        }
    }
    return 1;
}

const Function VOLUME_METHODS[] = {
    {"size", size, 0}, {"get", get, 0}, {"set", set, 0}, {"fill", fill, 0}, {0},
};

const Function VOLUME_FUNCTIONS[] = {{"new", new_volume, 0}, {0}};
