// Entities as a script holds them.
#ifndef ENTITY_H
#define ENTITY_H

#include "sprite.h"

// An entity's userdata. The host has the truth while it knows the id; each value is copied here as
// it is read or written, and all are before the host forgets it.
typedef struct {
    Type type;
    uint32_t id;
    bool is_alive;
    bool is_in_host;
    // Only the game moves an entity, so its position is asked for only once after physics has moved
    // anything. `moves_seen` is the value of `physics_moves` at that time.
    bool knows_position;
    uint32_t moves_seen;
    bool is_visible;
    bool is_anim_done;
    bool has_hitbox;
    bool has_bounds;
    int32_t layer;
    int32_t frame;
    Vec3 position;
    Vec3 degrees;
    Vec3 scale;
    Vec3 world_position;
    Color tint;
    float anim_speed;
    Style style;
    types_aabb_t hitbox;
    types_aabb_t bounds;
} Entity;

// Its user values.
enum {
    STATE = 1,
    KIND_TABLE,
    PROPS,
    NAME,
    KIND,
    MODEL,
    MATERIAL,
    SPRITE,
    ANIM,
    PARENT,
    TAGS,
    VALUE_COUNT = TAGS
};

// ---- entities.c: which there are, and their callbacks

// How many scenes and worlds have been loaded.
extern uint32_t scenes_loaded;
// Whether the constructors of a scene are running.
extern bool is_loading_scene;

// Pushes an id's userdata, or nil if no script has seen it.
Entity *push_known(lua_State *L, uint32_t id);
// Pushes the one userdata of an id.
Entity *push_entity(lua_State *L, uint32_t id);
// Pushes a list of them, and frees the ids.
void take_entities(lua_State *L, scene_list_entity_t *ids);
Entity *check_entity(lua_State *L, int argument);
bool is_built_in_kind(const char *kind);
// Runs the `init` of the entity at an index, which has just been spawned. Returns whether it has a
// kind in the script.
bool construct_spawned(lua_State *L, int at, bool has_behaviour);
// Raises unless the script has all the kinds that a scene's or a world's file uses, and frees them.
void check_kinds(lua_State *L, const char *what, Text name, Texts *kinds);
// Copies every entity's values, since the host may be about to forget them.
void copy_entities(lua_State *L);
// Lets go of those entities, constructs those of a new scene or of a world's file, and ends the
// load. It frees the newborns.
void enter_scene(lua_State *L, types_newborn_t *newborns, size_t count);
// Marks entities as dead, and frees the ids.
void mark_despawned(lua_State *L, uint32_t *ids, size_t count);
void stream_world(lua_State *L);
void update_entities(lua_State *L);
// Lets go of the entities that died in this tick.
void drop_despawned(lua_State *L);
// Adds an entity's line of state.
void add_state(lua_State *L, Buffer *lines, uint32_t id);

// ---- motion.c: the options of what searches the scene

// The field `tags` of a table. It lasts until the next call.
Texts *tags_field(lua_State *L, int options);
// The id of the entity in the field `ignore`, or 0.
uint32_t ignored_field(lua_State *L, int options);

// ---- physics.c

extern const Function PHYSICS_FUNCTIONS[];
// Runs a tick of physics, and tells the kinds of its contacts.
void step_physics(lua_State *L);
// Gives an entity the `body` and the `collider` in the table at an absolute index, if it has any.
void give_body(lua_State *L, uint32_t id, int table);
// Takes the bodies that files have declared, which the host forgets when the tick ends.
void catch_up_physics(lua_State *L);

// ---- entity_values.c: the host's values, and the copies

// How often physics has moved entities.
extern uint32_t physics_moves;

// Pushes NAME or KIND, which never change, of the entity at an index.
const char *push_identity(lua_State *L, int at, int value);
// Pushes MODEL, MATERIAL, SPRITE, ANIM, PARENT or TAGS.
void push_value(lua_State *L, int at, int value);
// Pushes the one table of its props.
void push_props(lua_State *L, int at);
void copy_values(lua_State *L, int at);
Vec3 *position_of(Entity *entity);
void push_entity_text(lua_State *L, int at);

// ---- entity_fields.c and entity_methods.c

void define_entity_type(lua_State *L);
extern const Function ENTITY_METHODS[];
// Starts the clip at an index on the entity at 1, or raises if it has none of that name.
// For a field of one that may yet get a sprite, that error waits for `check_awaited_clip`.
void play_clip(lua_State *L, int clip, bool is_field);
void check_awaited_clip(lua_State *L);
// The entity that is given, or named, at an index.
Entity *to_parent(lua_State *L, int at);

// ---- pose.c

extern const Function POSE_METHODS[];
// Whether the model of the entity at an absolute index has a clip.
bool has_model_clip(lua_State *L, int at, Text clip);
// Adds the names of those clips to the list at the top of the stack.
void add_model_clips(lua_State *L, int at);

#endif
