// Takes the place of Lua's file of this name, which luaV_execute includes to set how it dispatches.
// There are no hooks here, so no instruction checks for one; loops count their steps instead.

#undef vmfetch
#define vmfetch() (i = *pc++)

// Lua also learns through the hooks' flag that the stack has moved.
#undef updatetrap
#define updatetrap(ci) updatebase(ci)
#undef updatestack
#define updatestack(ci) (ra = RA(i))

#define count_turn()                              \
    if (l_unlikely(--steps_to_checkpoint == 0)) { \
        savepc(L);                                \
        budget_checkpoint(L);                     \
    }

#undef dojump
#define dojump(ci, jump, extra)                 \
    {                                           \
        int offset = GETARG_sJ(jump) + (extra); \
        if (offset < 0) count_turn();           \
        pc += offset;                           \
    }

#undef vmcase
#define vmcase(op)                           \
    case op:                                 \
        if (op == OP_FORLOOP) count_turn();  \
        if (op == OP_SETLIST) {              \
            savepc(L);                       \
            pc = set_items(L, RA(i), i, pc); \
            break;                           \
        }

// The compiler makes no other opcode, so the switch needs no check of its range.
#undef vmdispatch
#define vmdispatch(op)                  \
    __builtin_assume(op < NUM_OPCODES); \
    switch (op)
