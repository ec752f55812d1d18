// The table `vitrine.assets`: materials, textures and models that a game makes.
#include "api.h"

#include <math.h>

static int set_material(lua_State *L) {
    // Each in the order of its numbers in the contract.
    static const char *const SHADINGS[] = {"vertex", "blinn-phong", "unlit", "pbr", NULL};
    static const char *const ALPHAS[] = {"opaque", "blend", "cutout", "add", NULL};
    Text name = check_text(L, 1);
    check_options(L, 2);
    Text texture = name_field(L, 2, "texture");
    Color albedo = color_field(L, 2, "albedo");
    Buffer *words = scratch();
    add_word(words, ASSETS_SET_MATERIAL_ALBEDO);
    add_floats(words, &albedo, 4);
    add_word(words, ASSETS_SET_MATERIAL_SHADING);
    add_word(words, choice_field(L, 2, "shading", SHADINGS));
    add_word(words, ASSETS_SET_MATERIAL_ALPHA);
    add_word(words, choice_field(L, 2, "alpha", ALPHAS));
    add_float(words, number_field(L, 2, "cutoff", 0.5f));
    add_word(words, ASSETS_SET_MATERIAL_GLOSS);
    add_float(words, number_field(L, 2, "specular", 0.4f));
    add_word(words, integer_field(L, 2, "shininess", 32));
    add_word(words, ASSETS_SET_MATERIAL_SURFACE);
    add_float(words, number_field(L, 2, "metallic", 0));
    add_float(words, number_field(L, 2, "roughness", 0.6f));
    add_word(words, ASSETS_SET_MATERIAL_EMISSION);
    add_float(words, number_field(L, 2, "emission", 0));
    if (flag_field(L, 2, "two_sided", false)) add_word(words, ASSETS_SET_MATERIAL_TWO_SIDED);
    if (flag_field(L, 2, "nearest", false)) add_word(words, ASSETS_SET_MATERIAL_NEAREST_FILTER);
    if (flag_field(L, 2, "on_top", false)) add_word(words, ASSETS_SET_MATERIAL_ON_TOP);
    float grid[2];
    if (floats_field(L, 2, "grid", grid, 2)) {
        add_word(words, ASSETS_SET_MATERIAL_GRID);
        add_word(words, grid[0]);
        add_word(words, grid[1]);
    }
    cartridge_list_u32_t settings = words_of(words);
    assets_set_material(&name, &texture, &settings);
    return 0;
}

static int set_texture(lua_State *L) {
    enum { PIXELS = 4, OPTIONS };
    Text name = check_text(L, 1);
    luaL_checktype(L, PIXELS, LUA_TTABLE);
    check_options(L, OPTIONS);
    Buffer *words = scratch();
    for (lua_Unsigned i = 1; i <= lua_rawlen(L, PIXELS); i++) {
        lua_rawgeti(L, PIXELS, i);
        add_word(words, color_word(to_color(L, -1)));
        lua_pop(L, 1);
    }
    cartridge_list_u32_t pixels = words_of(words);
    uint32_t flags =
        flag_field(L, OPTIONS, "tiling", false) | flag_field(L, OPTIONS, "mipmaps", false) << 1;
    assets_set_texture(&name, check_count(L, 2), check_count(L, 3), &pixels, flags);
    return 0;
}

// A part's list of numbers, as words in a userdata that stays on the stack.
static cartridge_list_u32_t read_words(lua_State *L, int part, const char *name) {
    if (!push_field(L, part, name)) return (cartridge_list_u32_t){0};
    expect_type(L, -1, LUA_TTABLE, name);
    size_t count = lua_rawlen(L, -1);
    cartridge_list_u32_t words = {lua_newuserdatauv(L, count * sizeof(uint32_t), 0), count};
    if (strcmp(name, "indices") != 0) {
        expect_floats(L, -2, name, (float *)words.ptr, count);
        return words;
    }
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, -2, i + 1);
        words.ptr[i] = expect_integer(L, -1, "an index") - 1u;
        lua_pop(L, 1);
    }
    return words;
}

static int set_model(lua_State *L) {
    Text name = check_text(L, 1);
    int count = lua_gettop(L) - 1;
    Buffer *parts = scratch();
    for (int at = 2; at <= count + 1; at++) {
        luaL_checktype(L, at, LUA_TTABLE);
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        assets_mesh_part_t part = {
            .positions = read_words(L, at, "positions"),
            .normals = read_words(L, at, "normals"),
            .uvs = read_words(L, at, "uvs"),
            .colors = read_words(L, at, "colors"),
            .indices = read_words(L, at, "indices"),
            .material = name_field(L, at, "material"),
        };
        add_bytes(parts, &part, sizeof part);
    }
    assets_set_model(&name, &(assets_list_mesh_part_t){(assets_mesh_part_t *)parts->bytes, count});
    return 0;
}

static int bake_impostor(lua_State *L) {
    enum { OPTIONS = 3 };
    Text name = check_text(L, 1);
    Text model = check_text(L, 2);
    check_options(L, OPTIONS);
    Text material = name_field(L, OPTIONS, "material");
    Buffer *words = scratch();
    if (push_field(L, OPTIONS, "sky")) {
        expect_type(L, -1, LUA_TTABLE, "sky");
        add_word(words, ASSETS_BAKE_IMPOSTOR_SKY);
        add_sky(L, words, lua_gettop(L));
    }
    if (push_field(L, OPTIONS, "light")) {
        expect_type(L, -1, LUA_TTABLE, "light");
        view_tuple3_vec3_color_color_t light = to_light(L, lua_gettop(L));
        add_word(words, ASSETS_BAKE_IMPOSTOR_LIGHT);
        add_floats(words, &light.f0, 3);
        add_floats(words, &light.f1, 3);
        add_floats(words, &light.f2, 3);
    }
    cartridge_list_u32_t settings = words_of(words);
    assets_bake_impostor(&name, &model, &material, integer_field(L, OPTIONS, "views", 8),
                         integer_field(L, OPTIONS, "pixels", 128),
                         number_field(L, OPTIONS, "pitch", M_PI / 12), &settings);
    return 0;
}

static int remove_material(lua_State *L) {
    Text name = check_text(L, 1);
    assets_remove_material(&name);
    return 0;
}

static int remove_texture(lua_State *L) {
    Text name = check_text(L, 1);
    assets_remove_texture(&name);
    return 0;
}

static int texture_size(lua_State *L) {
    Text name = check_text(L, 1);
    cartridge_tuple2_u32_u32_t size;
    if (assets_texture_size(&name, &size)) return push_integers(L, size.f0, size.f1);
    lua_pushnil(L);
    return 1;
}

static int model_bounds(lua_State *L) {
    Text name = check_text(L, 1);
    types_aabb_t box;
    if (assets_model_bounds(&name, &box)) return push_box(L, box);
    lua_pushnil(L);
    return 1;
}

static int model_triangles(lua_State *L) {
    Text name = check_text(L, 1);
    cartridge_tuple2_list_u32_list_u32_t lists;
    if (!assets_model_triangles(&name, &lists)) {
        lua_pushnil(L);
        return 1;
    }
    push_float_list(L, (float *)lists.f0.ptr, lists.f0.len);
    lua_createtable(L, lists.f1.len, 0);
    for (size_t i = 0; i < lists.f1.len; i++) {
        lua_pushinteger(L, lists.f1.ptr[i] + 1);
        lua_rawseti(L, -2, i + 1);
    }
    cartridge_list_u32_free(&lists.f0);
    cartridge_list_u32_free(&lists.f1);
    return 2;
}

const Function ASSETS_FUNCTIONS[] = {
    {"set_material", set_material, CHANGES | HOST_CHECKS},
    {"set_texture", set_texture, CHANGES | HOST_CHECKS},
    {"set_model", set_model, CHANGES | HOST_CHECKS},
    {"bake_impostor", bake_impostor, SCENE | CHANGES | HOST_CHECKS},
    {"remove_material", remove_material, CHANGES | HOST_CHECKS},
    {"remove_texture", remove_texture, CHANGES | HOST_CHECKS},
    {"texture_size", texture_size, READS},
    {"model_bounds", model_bounds, READS},
    {"model_triangles", model_triangles, READS},
    {0},
};
