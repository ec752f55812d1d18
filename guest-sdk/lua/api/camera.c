// The table `camera`.
#include "api.h"

// A script's camera has both a field of view and a size; the host keeps only the one in use.
typedef struct {
    float fov;
    float size;
} Extents;

static Extents unused;

void forget_camera(void) { unused = (Extents){.fov = 60, .size = 0}; }

static bool is_ortho(view_camera_state_t camera) {
    return camera.projection.tag == VIEW_PROJECTION_ORTHOGRAPHIC;
}

static Extents extents_of(view_camera_state_t camera) {
    if (is_ortho(camera)) return (Extents){unused.fov, camera.projection.val.orthographic};
    return (Extents){camera.projection.val.perspective, unused.size};
}

void push_camera(lua_State *L, view_camera_state_t camera) {
    lua_createtable(L, 0, 7);
    push_float_list(L, &camera.position.x, 3);
    lua_setfield(L, -2, "position");
    push_float_list(L, &camera.look_at.x, 3);
    lua_setfield(L, -2, "target");
    set_flag(L, "ortho", is_ortho(camera));
    set_number(L, "fov", extents_of(camera).fov);
    set_number(L, "size", extents_of(camera).size);
    set_number(L, "near", camera.near);
    set_number(L, "far", camera.far);
}

static view_camera_state_t read_camera(lua_State *L, int at, Extents *extents) {
    luaL_checktype(L, at, LUA_TTABLE);
    view_camera_state_t camera;
    view_camera(&camera);
    extents->fov = number_field(L, at, "fov", extents_of(camera).fov);
    extents->size = number_field(L, at, "size", extents_of(camera).size);
    camera.position = vec3_field(L, at, "position", camera.position);
    camera.look_at = vec3_field(L, at, "target", camera.look_at);
    camera.near = number_field(L, at, "near", camera.near);
    camera.far = number_field(L, at, "far", camera.far);
    if (flag_field(L, at, "ortho", is_ortho(camera))) {
        camera.projection = (view_projection_t){VIEW_PROJECTION_ORTHOGRAPHIC, {extents->size}};
    } else {
        camera.projection = (view_projection_t){VIEW_PROJECTION_PERSPECTIVE, {extents->fov}};
    }
    return camera;
}

view_camera_state_t to_camera(lua_State *L, int at) { return read_camera(L, at, &(Extents){0}); }

static int get(lua_State *L) {
    view_camera_state_t camera;
    view_camera(&camera);
    push_camera(L, camera);
    return 1;
}

static int set(lua_State *L) {
    Extents extents;
    view_camera_state_t camera = read_camera(L, 1, &extents);
    unused = extents;
    view_set_camera(&camera);
    return 0;
}

static int follow2d(lua_State *L) {
    // The third number is the height of the view.
    Vec3 given = check_vec3(L, 1);
    view_set_camera(&(view_camera_state_t){
        .position = {given.x, given.y, 100},
        .look_at = {given.x, given.y, 0},
        .projection = {VIEW_PROJECTION_ORTHOGRAPHIC, {given.z}},
        .near = 0.1f,
        .far = 200,
    });
    return 0;
}

static int orbit(lua_State *L) {
    view_camera_state_t camera;
    view_camera(&camera);
    camera.look_at = check_vec3(L, 1);
    // Yaw, pitch and distance.
    Vec3 given = check_vec3(L, 4);
    view_orbit(&camera.look_at, given.x, given.y, given.z, &camera.position);
    view_set_camera(&camera);
    return 0;
}

// The camera and the picture's size: a frame's own in `game.draw`, and else the pointer's.
static view_camera_state_t current_view(cartridge_tuple2_f32_f32_t *size) {
    view_camera_state_t camera;
    cartridge_tuple2_u32_u32_t pixels;
    (phase == DRAWING ? draw_camera : view_camera)(&camera);
    (phase == DRAWING ? draw_frame_size : run_resolution)(&pixels);
    *size = (cartridge_tuple2_f32_f32_t){pixels.f0, pixels.f1};
    return camera;
}

static int ray(lua_State *L) {
    cartridge_tuple2_f32_f32_t size;
    view_camera_state_t camera = current_view(&size);
    cartridge_tuple2_f32_f32_t place = {luaL_checknumber(L, 1), luaL_checknumber(L, 2)};
    view_tuple2_vec3_vec3_t found;
    view_screen_ray(&camera, &size, &place, &found);
    return push_box(L, (types_aabb_t){found.f0, found.f1});
}

static int project(lua_State *L) {
    cartridge_tuple2_f32_f32_t size;
    view_camera_state_t camera = current_view(&size);
    Vec3 point = check_vec3(L, 1);
    cartridge_tuple2_f32_f32_t place;
    if (view_project(&camera, &size, &point, &place)) return push_floats(L, &place.f0, 2);
    lua_pushnil(L);
    return 1;
}

static int sees(lua_State *L) {
    cartridge_tuple2_f32_f32_t size;
    view_camera_state_t camera = current_view(&size);
    Vec3 center = check_vec3(L, 1);
    lua_pushboolean(L, view_sees_sphere(&camera, &size, &center, luaL_optnumber(L, 4, 0)));
    return 1;
}

const Function CAMERA_FUNCTIONS[] = {
    {"get", get, SCENE},
    {"set", set, SCENE | CHANGES},
    {"follow2d", follow2d, SCENE | CHANGES},
    {"orbit", orbit, SCENE | CHANGES},
    {"ray", ray, SCENE},
    {"project", project, SCENE},
    {"sees", sees, SCENE},
    {0},
};
