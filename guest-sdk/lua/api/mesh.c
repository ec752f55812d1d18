// The table `mesh`, and the meshes that it makes.
#include "api.h"

#include <math.h>

// A triangle or a quad.
typedef struct {
    Vec3 corners[4];
    uint32_t corner_count;
    // Its place in the mesh's materials, from 1. A mesh's faces are in the order of their parts.
    uint32_t part;
} Face;

typedef struct {
    Type type;
    Face *faces;
    size_t count;
    size_t capacity;
    lua_Integer triangles;
} Mesh;

// Its user values: the userdata that holds the faces, and a list of each part's material.
enum { FACES = 1, MATERIALS };

static Mesh *check_mesh(lua_State *L, int argument) {
    return check_object(L, argument, MESH, "mesh");
}

void start_part(lua_State *L, int mesh) {
    lua_getiuservalue(L, mesh, MATERIALS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

int new_mesh(lua_State *L) {
    *(Mesh *)lua_newuserdatauv(L, sizeof(Mesh), MATERIALS) = (Mesh){.type = MESH};
    luaL_setmetatable(L, "mesh");
    int mesh = lua_gettop(L);
    lua_newtable(L);
    lua_setiuservalue(L, mesh, MATERIALS);
    lua_pushliteral(L, "");
    start_part(L, mesh);
    return 1;
}

static void add_face(lua_State *L, int at, Face face) {
    Mesh *mesh = lua_touserdata(L, at);
    for (uint32_t i = 0; i < face.corner_count; i++) {
        Vec3 corner = face.corners[i];
        if (!isfinite(corner.x) || !isfinite(corner.y) || !isfinite(corner.z)) {
            luaL_error(L, "a mesh's coordinates must be finite");
        }
    }
    if (mesh->count == mesh->capacity) {
        mesh->capacity = 2 * mesh->count + 8;
        Face *moved = lua_newuserdatauv(L, mesh->capacity * sizeof(Face), 0);
        mesh->faces = memcpy(moved, mesh->faces, mesh->count * sizeof(Face));
        lua_setiuservalue(L, at, FACES);
    }
    lua_getiuservalue(L, at, MATERIALS);
    face.part = lua_rawlen(L, -1);
    lua_pop(L, 1);
    mesh->faces[mesh->count++] = face;
    mesh->triangles += face.corner_count - 2;
}

void add_box_side(lua_State *L, int mesh, int side, Vec3 least, Vec3 greatest) {
    // Each corner's x, y and z, with 1 for the greater side.
    static const char CORNERS[6][4][4] = {
        {"101", "100", "110", "111"}, {"000", "001", "011", "010"}, {"011", "111", "110", "010"},
        {"000", "100", "101", "001"}, {"001", "101", "111", "011"}, {"100", "000", "010", "110"},
    };
    Face face = {.corner_count = 4};
    for (int i = 0; i < 4; i++) {
        const char *corner = CORNERS[side][i];
        face.corners[i] =
            (Vec3){corner[0] == '1' ? greatest.x : least.x, corner[1] == '1' ? greatest.y : least.y,
                   corner[2] == '1' ? greatest.z : least.z};
    }
    add_face(L, mesh, face);
}

static int part(lua_State *L) {
    check_mesh(L, 1);
    push_text(L, lua_isnoneornil(L, 2) ? TEXT("") : check_name(L, 2));
    start_part(L, 1);
    return 0;
}

static int add_polygon(lua_State *L, uint32_t corner_count) {
    check_mesh(L, 1);
    Face face = {.corner_count = corner_count};
    for (uint32_t i = 0; i < corner_count; i++) face.corners[i] = check_vec3(L, 2 + 3 * i);
    add_face(L, 1, face);
    return 0;
}

static int triangle(lua_State *L) { return add_polygon(L, 3); }

static int quad(lua_State *L) { return add_polygon(L, 4); }

static int box(lua_State *L) {
    enum { SIDES = 8 };
    static const char *const NAMES[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    check_mesh(L, 1);
    Vec3 least = check_vec3(L, 2);
    Vec3 size = check_vec3(L, 5);
    size_t length;
    const char *wanted = luaL_optlstring(L, SIDES, "+x-x+y-y+z-z", &length);
    for (size_t i = 0; i < length; i += 2) {
        bool is_side = strspn(wanted + i, "+-") == 1 && strspn(wanted + i + 1, "xyz") == 1;
        luaL_argcheck(L, is_side, SIDES, "faces are like \"+y-x\"");
    }
    Vec3 greatest = {least.x + size.x, least.y + size.y, least.z + size.z};
    for (int side = 0; side < 6; side++) {
        if (strstr(wanted, NAMES[side])) add_box_side(L, 1, side, least, greatest);
    }
    return 0;
}

static int triangles(lua_State *L) {
    lua_pushinteger(L, check_mesh(L, 1)->triangles);
    return 1;
}

// A face without area has a normal of zeros.
static Vec3 normal_of(const Face *face) {
    Vec3 a = face->corners[0];
    Vec3 u = {face->corners[1].x - a.x, face->corners[1].y - a.y, face->corners[1].z - a.z};
    Vec3 v = {face->corners[2].x - a.x, face->corners[2].y - a.y, face->corners[2].z - a.z};
    Vec3 cross = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    float inverse = 1 / sqrtf(cross.x * cross.x + cross.y * cross.y + cross.z * cross.z);
    if (!isnormal(inverse)) return (Vec3){0, 0, 0};
    return (Vec3){cross.x * inverse, cross.y * inverse, cross.z * inverse};
}

static Text check_model_name(lua_State *L) {
    Text name = check_name(L, 1);
    const char *text = (const char *)name.ptr;
    bool is_ours = strncmp(text, "world:", 6) == 0 || strncmp(text, "vitrine:", 8) == 0;
    luaL_argcheck(L, strchr(text, ':') && !is_ours, 1,
                  "a mesh's name needs a ':', and does not start with \"world:\" or \"vitrine:\"");
    return name;
}

// Writes a face after the others of its part, whose lists have room.
static void write_face(assets_mesh_part_t *out, const Face *face) {
    static const float UVS[2][8] = {{0, 0, 1, 0, 0, 1}, {0, 0, 1, 0, 1, 1, 0, 1}};
    static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};
    uint32_t count = face->corner_count;
    uint32_t first = out->positions.len / 3;
    Vec3 normal = normal_of(face);
    for (uint32_t i = 0; i < count; i++) {
        ((Vec3 *)out->positions.ptr)[first + i] = face->corners[i];
        ((Vec3 *)out->normals.ptr)[first + i] = normal;
    }
    memcpy(out->uvs.ptr + 2 * first, UVS[count - 3], 2 * count * sizeof(float));
    for (uint32_t i = 0; i < 3 * (count - 2); i++) {
        out->indices.ptr[out->indices.len++] = first + INDICES[i];
    }
    out->positions.len += 3 * count;
    out->normals.len += 3 * count;
    out->uvs.len += 2 * count;
}

static int set(lua_State *L) {
    // A quad's words of positions, of normals, of UVs and of indices.
    enum { POSITIONS = 12, NORMALS = 12, UVS = 8, INDICES = 6 };
    Text name = check_model_name(L);
    const Mesh *mesh = check_mesh(L, 2);
    // The host takes no model without a triangle; an unknown one draws nothing just as well.
    if (mesh->count == 0) {
        assets_remove_model(&name);
        return 0;
    }
    size_t face_bytes = (POSITIONS + NORMALS + UVS + INDICES) * sizeof(uint32_t);
    uint32_t *words = lua_newuserdatauv(L, mesh->count * face_bytes, 0);
    lua_getiuservalue(L, 2, MATERIALS);
    Buffer *parts = scratch();
    for (size_t start = 0, end = 0; start < mesh->count; start = end) {
        while (end < mesh->count && mesh->faces[end].part == mesh->faces[start].part) end++;
        size_t count = end - start;
        assets_mesh_part_t out = {.positions = {words, 0}};
        out.normals.ptr = out.positions.ptr + count * POSITIONS;
        out.uvs.ptr = out.normals.ptr + count * NORMALS;
        out.indices.ptr = out.uvs.ptr + count * UVS;
        words = out.indices.ptr + count * INDICES;
        for (size_t i = start; i < end; i++) write_face(&out, &mesh->faces[i]);
        lua_rawgeti(L, -1, mesh->faces[start].part);
        out.material = to_text(L, -1);
        lua_pop(L, 1);
        add_bytes(parts, &out, sizeof out);
    }
    size_t count = parts->length / sizeof(assets_mesh_part_t);
    assets_set_model(&name, &(assets_list_mesh_part_t){(assets_mesh_part_t *)parts->bytes, count});
    return 0;
}

static int remove_mesh(lua_State *L) {
    Text name = check_model_name(L);
    assets_remove_model(&name);
    return 0;
}

const Function MESH_METHODS[] = {
    {"part", part, 0}, {"triangle", triangle, 0},   {"quad", quad, 0},
    {"box", box, 0},   {"triangles", triangles, 0}, {0},
};

const Function MESH_FUNCTIONS[] = {
    {"new", new_mesh, 0},
    {"voxels", mesh_voxels, HOST_CHECKS},
    {"set", set, CHANGES | HOST_CHECKS},
    {"remove", remove_mesh, CHANGES},
    {0},
};
