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
// Adds to an entity's state, which is one line of JSON. Only a kind's `state` may call it.
VITRINE_PRINTF(1) void write_state(const char *json, ...);
// Draws text from `draw`, in pixels from the top left. The colour is 0xAARRGGBB.
VITRINE_PRINTF(5) void hud_text(float x, float y, float size, uint32_t color, const char *text, ...);
// Ends the run with a message.
VITRINE_PRINTF(1) _Noreturn void fail(const char *message, ...);

#endif
