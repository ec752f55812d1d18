// What the files of the API share. A Lua error returns through C without running any more of it, so
// nothing here keeps memory from malloc across a call that can raise one.
#ifndef API_H
#define API_H

#include "engine.h"

#include <stdlib.h>
#include <string.h>

#include "cartridge.h"
#include "vitrine_tags.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef cartridge_string_t Text;
typedef cartridge_list_string_t Texts;
typedef types_vec3_t Vec3;
typedef types_color_t Color;

#define TEXT(string) ((Text){(uint8_t *)(string), strlen(string)})

// ---- library.c: tables of functions, and when each may be called

typedef enum {
    // The main script runs outside any run, so that the host can learn the game's kinds.
    NAMING,
    // It runs in tick 0, before the first scene.
    STARTING,
    PLAYING,
    // An invariant or the states are asked for, and whatever changes is thrown away.
    OBSERVING,
    DRAWING,
} Phase;

extern Phase phase;
// Whether the main script, while NAMING, has been given something that may differ in a run.
extern bool has_guessed;

// What a function needs. One that asks for nothing only computes.
enum {
    // It asks the host about the run.
    READS = 1,
    // It changes the run. While NAMING it does nothing.
    CHANGES = 2,
    SCENE = 4,
    DRAWS = 8,
    // The host checks its arguments, and ends the run if they are bad.
    HOST_CHECKS = 16,
};

typedef struct {
    const char *name;
    lua_CFunction function;
    int needs;
} Function;

// Sets functions, up to one without a name, in the table at the top of the stack.
void set_functions(lua_State *L, const Function *functions);
// Raises unless the run may be changed now.
void check_playing(lua_State *L);

// The first member of each userdata.
typedef enum { ENTITY = 1, MESH, VOLUME, RUNNING_MODULE } Type;

// Makes a type's metatable, with methods, and leaves it on the stack.
void define_type(lua_State *L, const char *name, const Function *methods);
// The userdata at an index if it has that type, or else NULL.
void *to_object(lua_State *L, int at, Type type);
void *check_object(lua_State *L, int argument, Type type, const char *name);

// Pushes the registry's table under a key's address, making it if need be.
void push_registered(lua_State *L, const void *key);

// ---- arguments.c: values from a script

// The string at an index, in which bytes that are not UTF-8 become U+FFFD.
Text to_text(lua_State *L, int at);
Text check_text(lua_State *L, int argument);
Text optional_text(lua_State *L, int argument);
// The length of the UTF-8 character at `at`, or 0 if there is none. `code` may be NULL.
size_t decode_character(const uint8_t *at, const uint8_t *end, uint32_t *code);
// As `to_text`, for the name of an entity, a tag or an asset.
Text to_name(lua_State *L, int at);
Text check_name(lua_State *L, int argument);
// Whether a text is a name as project files have them.
bool is_plain_name(Text text);
// Three arguments from this one on.
Vec3 check_vec3(lua_State *L, int argument);
// An integer, moved to the nearest that has 32 bits.
int32_t check_int32(lua_State *L, int argument);
uint32_t check_count(lua_State *L, int argument);
// White for nil.
Color to_color(lua_State *L, int at);
uint32_t color_word(Color color);

// Values in tables and fields are strict. `what` names the value in an error.
void expect_type(lua_State *L, int at, int type, const char *what);
double expect_number(lua_State *L, int at, const char *what);
int32_t expect_integer(lua_State *L, int at, const char *what);
void expect_floats(lua_State *L, int at, const char *what, float *floats, int count);
Vec3 expect_vec3(lua_State *L, int at, const char *what);
types_aabb_t expect_box(lua_State *L, int at, const char *what);

// Makes an argument that was left out an empty table, and drops those after it.
void check_options(lua_State *L, int argument);
// Warns of each key of a table that is not among `known`, which are between spaces.
void check_option_names(lua_State *L, int table, const char *known);
// Pushes a field of a table and returns true, or returns false if it is nil.
bool push_field(lua_State *L, int table, const char *name);
// These give a field, or else the last argument. Those of a pointer leave it on the stack.
float number_field(lua_State *L, int table, const char *name, float otherwise);
int32_t integer_field(lua_State *L, int table, const char *name, int32_t otherwise);
bool flag_field(lua_State *L, int table, const char *name, bool otherwise);
Vec3 vec3_field(lua_State *L, int table, const char *name, Vec3 otherwise);
bool floats_field(lua_State *L, int table, const char *name, float *floats, int count);
Color color_field(lua_State *L, int table, const char *name);
Text name_field(lua_State *L, int table, const char *name);
// The index of the field's text among choices that end with NULL; 0 if it is nil.
int choice_field(lua_State *L, int table, const char *name, const char *const *choices);

// ---- results.c: values for a script

void push_text(lua_State *L, Text text);
// These two free what the host gave.
void take_text(lua_State *L, Text *text);
void take_texts(lua_State *L, Texts *texts);
// Raises the host's error.
int raise_text(lua_State *L, Text *error);
// Each returns how many values it pushed.
int push_floats(lua_State *L, const float *floats, int count);
int push_vec3(lua_State *L, Vec3 vector);
int push_box(lua_State *L, types_aabb_t box);
int push_integers(lua_State *L, lua_Integer first, lua_Integer second);
void push_float_list(lua_State *L, const float *floats, int count);
void set_number(lua_State *L, const char *field, double number);
void set_integer(lua_State *L, const char *field, lua_Integer number);
void set_flag(lua_State *L, const char *field, bool flag);
// Replaces the table at the top with a sorted list of its string keys.
void sort_keys(lua_State *L);
// Pushes the strings of the list at an index, joined.
const char *push_joined(lua_State *L, int list, const char *separator);

// ---- buffer.c: bytes and words for the host

// Each is static, and so outlives an error.
typedef struct {
    uint8_t *bytes;
    size_t length;
    size_t capacity;
} Buffer;

void add_bytes(Buffer *buffer, const void *bytes, size_t count);
// Adds `text` to `buffer`, with `replacement` for each byte that is not UTF-8.
void add_mended(Buffer *buffer, Text text, const char *replacement);
void add_string(Buffer *buffer, const char *string);
void add_word(Buffer *buffer, uint32_t word);
void add_float(Buffer *buffer, float number);
void add_floats(Buffer *buffer, const void *floats, size_t count);
// Adds text to `strings`, and its start and length to `words`.
void add_span(Buffer *words, Buffer *strings, Text text);
Text text_of(const Buffer *buffer);
cartridge_list_u32_t words_of(const Buffer *buffer);
// An empty buffer, for a function that calls no script while it uses it.
Buffer *scratch(void);

// ---- json_writer.c and json_reader.c

// Adds a value as the trace shows it.
void add_traced(lua_State *L, Buffer *out, int at);
// Adds a table as a save holds it, or raises.
void add_saved(lua_State *L, Buffer *out, int at);
// Whether the table at an index has items, and no other keys.
bool is_list(lua_State *L, int at);
// Pushes the value of JSON that the host has checked, and frees the text.
void take_json(lua_State *L, Text *json);

// ---- modules.c

int require_module(lua_State *L);
// Returns false if it stopped early while NAMING, for a reason that a run may not have.
bool run_main_script(lua_State *L);
// Ends the run with the first syntax error of each script, if any has one.
void check_scripts(lua_State *L);

// ---- callbacks.c

// The registry's keys of the tables `game`, `kinds` and `engine`, and of the invariants by name.
extern const char GAME, KINDS, ENGINE, INVARIANTS;

// Calls a function with its arguments. An error in it ends the run, whoever the caller is.
void call_back(lua_State *L, int arguments, int results);
void open_api(lua_State *L);

// ---- log.c

// Writes to the log, unless this tick or frame has written nearly as much as the host allows.
void write_line(log_level_t level, Text line);
// Gives a new tick or frame its share of the log.
void begin_log(void);
// Logs a warning, unless it has been logged before, and pops it.
void warn_once(lua_State *L);
int print_values(lua_State *L);

// ---- The tables that a script sees

extern const Function CAMERA_FUNCTIONS[], HUD_FUNCTIONS[], HUD_TEXT_FUNCTIONS[], INPUT_FUNCTIONS[],
    MAP_FUNCTIONS[], MESH_FUNCTIONS[], SAVE_FUNCTIONS[], SCENE_FUNCTIONS[], VOLUME_FUNCTIONS[],
    WORLD_FUNCTIONS[];
// Those inside `vitrine`.
extern const Function ASSETS_FUNCTIONS[], DATA_FUNCTIONS[], DRAW_FUNCTIONS[], EFFECTS_FUNCTIONS[],
    RUN_FUNCTIONS[], SOUND_FUNCTIONS[], TERRAIN_FUNCTIONS[], VIEW_FUNCTIONS[];
extern const Function CAMERA_FEEL_FUNCTIONS[], FEEL_FUNCTIONS[], FEEL_METHODS[];
extern const Function CAMERA_CHASE_FUNCTIONS[], SCENE_RAY_FUNCTIONS[];
extern const Function MAP_MOTION_FUNCTIONS[], SCENE_MOTION_FUNCTIONS[], MOTION_METHODS[];
extern const Function MESH_METHODS[], VOLUME_METHODS[];

// Each forgets what it had learnt from the host.
void forget_camera(void);
void forget_map(void);
void forget_input(void);

// Warns of each kind that differs from a class of the map's objects only by its capitals.
void warn_of_capital_kinds(lua_State *L);

// The camera in the table at an index, whose missing fields are the scene's.
view_camera_state_t to_camera(lua_State *L, int at);
void push_camera(lua_State *L, view_camera_state_t camera);
// The light in the table at an absolute index, whose missing fields are the scene's.
view_tuple3_vec3_color_color_t to_light(lua_State *L, int table);
// The words of a sky, from the table at an index.
void add_sky(lua_State *L, Buffer *words, int table);

// The HUD's commands, which go to the host in batches.
extern Buffer hud_words, hud_strings;
void send_hud(void);
// Sends them if there are many.
int end_hud_command(void);

// ---- text_style.c

typedef struct {
    Text font;
    float size;
    bool is_shaped;
    // The settings of `draw.measure`.
    uint32_t words[10];
    size_t count;
} TextStyle;

// The style in the table of options at an absolute index. It leaves values on the stack.
TextStyle to_text_style(lua_State *L, int options);
// Ends a command with the settings, if the text is shaped.
void add_text_style(Buffer *words, const TextStyle *style);

// Adds a side of a box to the mesh at an index: 0 to 5 for +x, -x, +y, -y, +z, -z.
void add_box_side(lua_State *L, int mesh, int side, Vec3 least, Vec3 greatest);
// Starts a part of that mesh, in the material at the top of the stack, which it pops.
void start_part(lua_State *L, int mesh);
int new_mesh(lua_State *L);
int mesh_voxels(lua_State *L);

#endif
