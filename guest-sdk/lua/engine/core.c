// Lua's core, unchanged, as one unit. The dialect comes from the macros around each of its files.
#define LUA_CORE
#include "engine.h"

#include <limits.h>
#include <string.h>

#include "arithmetic.h"

void unwind_raise(void);
void unwind_guard(void (*function)(lua_State *, void *), lua_State *L, void *data);

#define LUAI_THROW(L, jump) (unwind_raise(), __builtin_unreachable())
// `f` and `ud` are the arguments of luaD_rawrunprotected, the macro's one user.
#define LUAI_TRY(L, jump, call) unwind_guard(f, L, ud)
#define luai_jmpbuf int
#define l_signalT int
#define luai_makeseed(L) 0
#define luai_numpow(L, a, b) ((void)L, (b) == 2 ? (a) * (a) : exact_pow(a, b))
// No script can spell this name, so `_ENV` is a global like any other.
#define LUA_ENV "(globals)"
// Enough that the limit on Lua calls comes first, even with a library call between each two.
#define LUAI_MAXCCALLS 900
#define LUA_USE_JUMPTABLE 1

#include "ldebug.h"
#include "ldo.h"
#include "lgc.h"
#include "llex.h"
#include "lopcodes.h"
#include "lparser.h"
#include "lstate.h"
#include "lstring.h"
#include "ltable.h"
#include "lvm.h"

#include "table.inc"

// A set that overwrites a value goes past the table's functions, which must learn of a nil.
#undef luaV_finishfastset
#define luaV_finishfastset(L, t, slot, value) \
    { table_overwrite(L, hvalue(t), cast(TValue *, slot), value); }

// The collector ignores `__gc` and `__mode`, and keeps the keys of empty slots.
static void keep_key(Node *slot);
#pragma push_macro("gfasttm")
#undef gfasttm
#define gfasttm(g, metatable, event) ((const TValue *)NULL)
#undef setdeadkey
#define setdeadkey(slot) keep_key(slot)
#include "lgc.c"
#pragma pop_macro("gfasttm")

static void keep_key(Node *slot) { markkey(G(running_thread), slot); }

// The registry's first two items are written straight into its list.
#define luaH_resize(L, t, items, slots) (luaH_resize(L, t, items, slots), (t)->alimit = (items))
#include "lstate.c"
#undef luaH_resize

#include "lapi.c"
#include "lcode.c"
#include "lctype.c"
#include "ldebug.c"
#include "ldump.c"
#include "lfunc.c"
#include "llex.c"
#include "lmem.c"
#include "lobject.c"
#include "lopcodes.c"
#include "lstring.c"
#include "ltm.c"
#include "lundump.c"
#include "lzio.c"

static void next_token(LexState *lexer) {
    luaX_next(lexer);
    if (lexer->t.token == TK_GOTO || lexer->t.token == TK_DBCOLON) {
        luaX_syntaxerror(lexer, "goto and labels are not supported");
    }
}

#define luaX_next next_token
// The parser compares strings only to tell attributes apart; `close` is then an unknown one.
#define strcmp(given, known) (strcmp(given, known) || !strcmp(known, "close"))
// A tail call keeps its caller's frame, and so counts toward the depth.
#define OP_TAILCALL OP_CALL
#include "lparser.c"
#undef OP_TAILCALL
#undef strcmp
#undef luaX_next

enum { DEEPEST_CALL = 200 };

// A Lua call keeps its depth in a field that only C calls use while they last.
#define depth_of(call) ((call)->u2.nyield)

static inline void enter_call(lua_State *L, CallInfo *call) {
    CallInfo *caller = call->previous;
    while (caller && !isLua(caller)) caller = caller->previous;
    depth_of(call) = caller ? depth_of(caller) + 1 : 1;
    if (l_unlikely(depth_of(call) > DEEPEST_CALL)) {
        const Proto *function = ci_func(caller)->p;
        L->ci = call->previous;
        luaG_addinfo(L, "stack overflow", function->source, getcurrentline(caller));
        luaG_errormsg(L);
    }
}

#define luaV_execute(L, call) (enter_call(L, call), luaV_execute(L, call))
#include "ldo.c"
#undef luaV_execute

// OP_CALL: the common case, a Lua function with room for its frame, needs no call of its own.
static inline CallInfo *call_from_lua(lua_State *L, StkId callee, int results) {
    budget_step(L);
    CallInfo *call = L->ci->next;
    if (ttisLclosure(s2v(callee)) && call) {
        const Proto *function = clLvalue(s2v(callee))->p;
        if (L->stack_last.p - L->top.p > function->maxstacksize &&
            L->top.p - callee > function->numparams) {
            prepCallInfo(L, callee, results, 0, callee + 1 + function->maxstacksize);
            call->u.l.savedpc = function->code;
            enter_call(L, call);
            return call;
        }
    }
    call = luaD_precall(L, callee, results);
    if (call) enter_call(L, call);
    return call;
}

// OP_SETLIST: a constructor's positional items are set one by one, as any others are.
static const Instruction *set_items(lua_State *L, StkId table, Instruction instruction,
                                    const Instruction *next) {
    int count = GETARG_B(instruction);
    unsigned before = GETARG_C(instruction);
    if (count == 0) {
        count = cast_int(L->top.p - table) - 1;
    } else {
        L->top.p = L->ci->top.p;
    }
    if (TESTARG_k(instruction)) before += GETARG_Ax(*next++) * (MAXARG_C + 1);
    table_set_items(L, hvalue(s2v(table)), before, table + 1, count);
    return next;
}

// OP_TFORCALL: a turn of `ipairs` or `pairs` over a table needs no call. The iterator is followed
// by the table and the last key, and its results replace them.
static inline void call_iterator(lua_State *L, StkId iterator, int results) {
    budget_step(L);
    if (ttislcf(s2v(iterator)) && ttistable(s2v(iterator + 1)) && results <= 2) {
        Table *t = hvalue(s2v(iterator + 1));
        const TValue *key = s2v(iterator + 2);
        if (fvalue(s2v(iterator)) == NEXT) {
            setobj2s(L, iterator, key);
            if (!luaH_next(L, t, iterator)) setnilvalue(s2v(iterator));
            return;
        }
        if (fvalue(s2v(iterator)) == NEXT_ITEM && ttisinteger(key) &&
            l_castS2U(ivalue(key)) < t->alimit && !isempty(&t->array[ivalue(key)])) {
            setivalue(s2v(iterator), ivalue(key) + 1);
            setobj2s(L, iterator + 1, &t->array[ivalue(key)]);
            return;
        }
    }
    luaD_call(L, iterator, results);
}

#define luaD_precall call_from_lua
// The one such call is that of a generic `for`.
#define luaD_call call_iterator
// The store at the end of a chain of `__newindex` tables, where `h` is the last of them.
#undef setobj2t
#define setobj2t(L, slot, value) table_overwrite(L, (Table *)h, slot, value)
#include "lvm.c"

bool engine_is_steady(lua_State *L) { return !G(L)->gcstopem; }

void engine_rest_collector(lua_State *L) {
    enum { GARBAGE_BYTES = 16 << 20 };
    luaE_setdebt(G(L), -GARBAGE_BYTES);
}
