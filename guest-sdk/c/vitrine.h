// A small layer over cartridge.h, which has all that the host offers. A game defines `game`.
// `vitrine build` writes both files, so changes to them are lost.
#ifndef VITRINE_H
#define VITRINE_H

#include <string.h>

#include "cartridge.h"

// An id in the current scene. Ids start again with each scene, so use a `VitrineHandle` for an
// entity that you keep.
typedef types_entity_t Entity;
typedef types_vec3_t Vec3;

// What the entities of one kind do. Any function may be left out.
typedef struct {
    const char *name;
    // Each entity gets this many bytes, zeroed, as `self`.
    size_t size;
    // Runs when the entity is loaded or spawned, even if it is despawned before its turn.
    void (*init)(Entity me, void *self);
    // Runs once a tick, in id order, from the tick after the entity appeared.
    void (*update)(Entity me, void *self);
    // Calls `write_state` with the JSON that traces show and scenarios check.
    void (*state)(const void *self);
} Kind;

// Something that must be true after every tick, if the manifest or a scenario names it.
typedef struct {
    const char *name;
    bool (*holds)(void);
} Invariant;

// The game as a whole. Any member may be left out.
typedef struct {
    // Runs once, after the first scene has loaded.
    void (*init)(void);
    // Runs at the start of every later tick, before the kinds.
    void (*update)(void);
    // Adds to a frame. What it writes to memory is thrown away.
    void (*draw)(void);
    Kind kinds[256];
    Invariant invariants[64];
    // Calls `write_state` with the JSON that scenarios read as `game.<field>`. No trace holds it.
    void (*state)(void);
} Game;

extern const Game game;

// A C string as an argument of the host's functions: `scene_has_tag(id, STR("coin"))`.
#define STR(text) (&(cartridge_string_t){(uint8_t *)(text), strlen(text)})

#define VITRINE_PRINTF(at) __attribute__((format(printf, at, at + 1)))

// Spawn, despawn and load through these. `scene_spawn` and its kin know nothing of `self`.

// Adds an entity and runs its `init`. Returns its id, or 0 if that loaded a scene.
Entity spawn(scene_template_t *entity);
// Adds a prefab's entities as `<prefix>_<name>`, and runs the `init` of each; an empty prefix is
// the prefab's name. Returns false, and changes nothing, if there is no such prefab.
// Unless `entities` is NULL it gets their ids in file order, which are 0 if an `init` loaded a
// scene. Free it with `scene_list_entity_free`.
bool vitrine_spawn_prefab(const char *name, const char *prefix, Vec3 at, int32_t quarter_turns,
                          scene_list_entity_t *entities);
// Removes an entity and its descendants, if it is alive. Their `self` lasts until the tick ends.
void despawn(Entity id);
// Replaces every entity at once; no more are updated in this tick. An unknown scene fails the run.
void load_scene(const char *name);
// Likewise, but returns false, and changes nothing, if there is no such scene.
bool vitrine_try_load_scene(const char *name);
// Replaces the scene with a streamed world, focused on a cell. An unknown world fails the run.
// Chunks then load before each `update`, which runs the `init` of their entities. Move the focus
// with `worlds_focus`, and ask for the ground with `worlds_height` and `worlds_water`.
void vitrine_load_world(const char *name, int32_t x, int32_t z);

// An entity's `self`, or NULL if it is dead or has none.
void *self_of(Entity id);

// An entity and the scene that it belongs to. It is stale once a scene is loaded, and so never
// names the stranger that takes the id. All zeros names no entity.
typedef struct {
    Entity id;
    // How many scenes had been loaded.
    uint32_t scene;
} VitrineHandle;

// A handle to an entity of the current scene.
VitrineHandle vitrine_handle(Entity id);
// Its id, for any other function. A stale or empty handle fails the run.
Entity vitrine_entity(VitrineHandle handle);
// Whether it is in the current scene and has not been despawned.
bool vitrine_alive(VitrineHandle handle);
// Its `self`, if it is alive and of the kind with this name, or else NULL.
void *vitrine_self(VitrineHandle handle, const char *kind);
// As `despawn`. A stale handle does nothing.
void vitrine_despawn(VitrineHandle handle);

Vec3 position(Entity id);
void set_position(Entity id, Vec3 to);

// A point or a direction in 2D: +X right, +Y up.
typedef struct {
    float x, y;
} VitrineVec2;

// The x and y of an entity's position. Setting or moving them keeps its z.
VitrineVec2 vitrine_xy(Entity id);
void vitrine_set_xy(Entity id, VitrineVec2 to);
void vitrine_move_xy(Entity id, VitrineVec2 by);
// A rectangle in XY as a hitbox, as deep as a sprite's bounds.
types_aabb_t vitrine_rect(float left, float bottom, float right, float top);
// As `spawn`, for an entity that shows a texture. Style it with `scene_set_pivot` and its kin.
Entity vitrine_spawn_sprite(const char *kind, const char *texture, VitrineVec2 at);
// Mirrors a sprite about its pivot, and keeps its other options.
void vitrine_set_flips(Entity id, bool flip_x, bool flip_y);
// The frame that a texture's clip shows after so many ticks. An unknown clip fails the run.
int32_t vitrine_clip_frame(const char *texture, const char *clip, uint64_t ticks);
// From `draw`: a frame of a texture around a point of the world, or on the HUD from its top left.
void vitrine_draw_sprite(const char *texture, int32_t frame, VitrineVec2 at, int32_t layer);
void vitrine_hud_sprite(const char *texture, int32_t frame, float x, float y);

// The first entity with a tag that overlaps `me` and whose id is above `after`, or else 0:
// `for (Entity it = 0; (it = next_overlapping(me, "coin", it));)`.
Entity next_overlapping(Entity me, const char *tag, Entity after);

// A file under `assets/data/`, with a zero after its bytes, or NULL if there is none. Unless `size`
// is NULL it gets their number. Free the result with `free`.
char *vitrine_read_data(const char *name, size_t *size);

// A cell of the tile map. Columns run along +X and rows along -Y.
typedef struct {
    int32_t column, row;
} VitrineCell;

// What a cell that is empty or off the map holds, in place of a terrain's index.
#define VITRINE_NO_TERRAIN (-1)

// Replaces the map, or removes it for NULL. An unknown map fails the run.
void vitrine_load_map(const char *name);
// The index of a layer or a terrain in the current map. An unknown name fails the run.
uint32_t vitrine_map_layer(const char *name);
int vitrine_map_terrain(const char *name);
// The cell of a point's x and y, which may be off the map; and a cell's centre, with z = 0.
VitrineCell vitrine_map_cell(Vec3 point);
Vec3 vitrine_map_center(VitrineCell cell);
// A cell's terrain in a layer.
int vitrine_map_get(uint32_t layer, VitrineCell cell);
// Paints or empties a cell. One off the map fails the run.
void vitrine_map_set(uint32_t layer, VitrineCell cell, int terrain);
// Whether a cell's terrain has a tag, in any layer.
bool vitrine_map_has(VitrineCell cell, const char *tag);
// A cell's IntGrid value or its tile's id in a layer; 0 if it is empty.
uint32_t vitrine_map_value(uint32_t layer, VitrineCell cell);

// Props, as JSON text to `free`: of an entity, the map, a layer, and a cell's tile.
char *vitrine_entity_props(Entity entity);
char *vitrine_map_props(void);
char *vitrine_layer_props(uint32_t layer);
char *vitrine_tile_props(uint32_t layer, VitrineCell cell);
// One value among props, by a path such as "speed" or "points.0.x". Lists count from 0. A text is
// for you to `free`, or else NULL.
double vitrine_prop_number(const char *props, const char *path, double otherwise);
bool vitrine_prop_flag(const char *props, const char *path);
char *vitrine_prop_text(const char *props, const char *path);

// Movement in the XY plane. A list of tags ends with NULL, as in `VITRINE_TAGS("wall", "door")`. NULL
// means `solid` and `one-way`, unless a function says otherwise.
#define VITRINE_TAGS(...) ((const char *const[]){__VA_ARGS__, NULL})

// How `vitrine_slide` treats what it meets. All zeros suits a platformer.
typedef struct {
    const char *const *tags;
    // The greatest rise over run of a floor; 0 means 1.2.
    float steepest;
    // Whether it falls through what is one-way, and whether it is seen from above.
    bool drop, top_down;
} VitrineSlide;

// How a move ended: what is left of the velocity, and what it met.
typedef struct {
    VitrineVec2 velocity, normal;
    bool floor, ceiling, left, right, stuck;
    // The entity that it stands on, and the one that it ran into, or 0.
    Entity ground, obstacle;
} VitrineSlid;

// The first thing on a ray. Its normal is zero if the ray begins inside it.
typedef struct {
    VitrineVec2 point, normal;
    float distance;
    Entity entity;
    bool is_cell;
    VitrineCell cell;
} VitrineHit;

// Moves an entity for one tick, sliding along what it meets, and tags it `mover`. `how` may be NULL.
VitrineSlid vitrine_slide(Entity id, VitrineVec2 velocity, const VitrineSlide *how);
// Moves a platform, with each `mover` on it or in its way. Returns the first that it crushed, or 0.
Entity vitrine_carry(Entity id, VitrineVec2 to, const char *const *tags);
// Finds the first thing on a line, apart from the entity `ignore`. `hit` may be NULL.
bool vitrine_cast(VitrineVec2 start, VitrineVec2 end, Entity ignore, const char *const *tags,
                  VitrineHit *hit);
// Whether anything overlaps a rectangle, or an entity's box as it is now; with no tags, everything
// counts. Unless `entities` is NULL it gets their ids. Free it with `scene_list_entity_free`.
bool vitrine_query(VitrineVec2 corner, VitrineVec2 opposite, const char *const *tags,
                   scene_list_entity_t *entities);
bool vitrine_touching(Entity id, const char *const *tags, scene_list_entity_t *entities);
// Finds a shortest way across the map, around what is `solid`. Returns how many cells it has after
// the first, or -1 if there is none, and puts the centres of up to `room` of them in `points`.
int vitrine_path(VitrineVec2 start, VitrineVec2 end, bool diagonal, const char *const *tags,
                 VitrineVec2 *points, size_t room);

// Has the camera follow an entity within the map, `lag` seconds behind. `cartridge_feel_follow` has
// more options, and its neighbours shake the picture, stop an effect and ease.
void vitrine_follow(Entity id, float lag);
// Starts the effect `assets/particles/<name>`, and returns its number.
uint64_t vitrine_emit(const char *name, Vec3 at, float degrees);

// The first triangle on a ray, with its normal on the ray's side. `entity` is 0 for a terrain.
typedef struct {
    Vec3 point, normal;
    float distance;
    Entity entity;
} VitrineRayHit;

// Casts a ray at the models and terrains, apart from `ignore` and its descendants. With NULL for
// `tags`, all that is visible counts. `hit` may be NULL. `rays_cast` also names the terrain.
bool vitrine_raycast(Vec3 origin, Vec3 direction, float reach, Entity ignore,
                     const char *const *tags, VitrineRayHit *hit);
// Keeps the camera behind an entity in 3D, and in front of what has one of `tags`, or with NULL of
// all that is visible. Steer it with `cartridge_feel_turn`. `cartridge_feel_chase` has more options.
void vitrine_chase(Entity id, float distance, float height, const char *const *tags);
// The level direction of a stick, whose y is forward, as the camera sees it.
Vec3 vitrine_relative(VitrineVec2 stick);
// Plays a sound at a point of an entity's space, or with 0 of the world. It fades from 5 units away
// to 50. `sound_play_at` has more options.
sound_voice_t vitrine_sound_at(const char *name, Entity on, Vec3 point, bool loops);

// The first pad. A button is `INPUT_BUTTONS_A` or the like.
bool button_down(input_buttons_t button);
bool just_pressed(input_buttons_t button);
// Right minus left in x, and up minus down in y.
Vec3 dpad(void);

// The manifest's `controls`, for a player from 0. An unknown name fails the run.
bool vitrine_down(const char *action, uint32_t player);
bool vitrine_pressed(const char *action, uint32_t player);
bool vitrine_released(const char *action, uint32_t player);
// From -1 to 1.
float vitrine_axis(const char *axis, uint32_t player);
// Applies this tick's typing to a line of UTF-8 in a buffer of `size` bytes, and returns whether
// Enter has ended it. For as long as every update calls it, the player's keys type.
bool vitrine_edit(char *line, size_t size, uint32_t player);

// Adds an event to the trace. Its fields are a JSON object.
VITRINE_PRINTF(2) void event(const char *name, const char *fields, ...);
// Adds to an entity's state, which is one line of JSON. Only a `state` may call it.
VITRINE_PRINTF(1) void write_state(const char *json, ...);
// Draws text from `draw`, in pixels from the top left. The colour is 0xAARRGGBB.
VITRINE_PRINTF(5) void hud_text(float x, float y, float size, uint32_t color, const char *text, ...);
// Ends the run with a message.
VITRINE_PRINTF(1) _Noreturn void fail(const char *message, ...);

#endif
