// Lua 5.4 in Vitrine's dialect. Every file includes this before any header of Lua's.
#ifndef ENGINE_H
#define ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "lprefix.h"
#include "luaconf.h"
#include "numbers.h"

// Messages give a script's whole path.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
#undef lua_number2str
#define lua_number2str(text, size, number) print_float(text, number)
#undef lua_integer2str
#define lua_integer2str(text, size, number) print_integer(text, number)
#undef lua_str2number
#define lua_str2number(text, end) parse_float(text, end)

#include "lua.h"
#include "lauxlib.h"

// A state with the dialect's libraries, but for `print` and `require`.
lua_State *engine_open(void);

// The thread whose code is running.
extern lua_State *running_thread;

// Whether an allocation may look at the running thread, whose stack is unreadable while it moves.
bool engine_is_steady(lua_State *L);

// Puts collection off, in an export whose changes are thrown away.
void engine_rest_collector(lua_State *L);

// Lua's allocator. It never fails: a game that is out of memory ends.
void *engine_allocate(void *unused, void *block, size_t old_size, size_t size);

// Steps are loop turns, calls and comparisons of `table.sort`.
extern int32_t steps_to_checkpoint;

// Tells the host where the script is, and ends the run if the callback has taken too many steps.
void budget_checkpoint(lua_State *L);

// Gives a callback its steps.
void budget_begin(void);

// Cuts this callback's steps to a few, after which it raises instead of ending the run.
void budget_rehearse(void);

// Whether those steps are spent.
bool budget_is_cut(void);

static inline void budget_step(lua_State *L) {
    if (__builtin_expect(--steps_to_checkpoint == 0, 0)) budget_checkpoint(L);
}

// Tells the host the script's file and line, for its message should it end the run.
void note_place(lua_State *L);

// Ends the run with the error at the top of the stack, and a traceback. It is a message handler.
int fail_with_traceback(lua_State *L);

// Keeps the traceback of a coroutine whose error is about to be raised again in `L`.
void keep_traceback(lua_State *L, lua_State *coroutine);

// Ends the run. The API defines it and the next.
_Noreturn void host_fail(const char *message, size_t length);
void host_note(const char *place, size_t length);

// The generator of `math.random`: xoshiro256**, as the host's.
void random_seed(uint64_t seed);
uint64_t random_next(void);

// The library functions that differ from Lua's own.
int dialect_xpcall(lua_State *L);
int dialect_tostring(lua_State *L);
int dialect_sort(lua_State *L);
int dialect_gsub(lua_State *L);
int dialect_random(lua_State *L);
int dialect_randomseed(lua_State *L);

// The iterators of `pairs` and `ipairs`.
extern const lua_CFunction NEXT, NEXT_ITEM;

// Lua's `string.gsub`, whose replacement function cannot yield.
int plain_gsub(lua_State *L);

#endif
