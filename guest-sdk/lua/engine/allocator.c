// Lua's memory. Small objects come from a list for each size, which is quicker than malloc and
// needs no header, since Lua remembers sizes.
#include "engine.h"

#include <stdlib.h>
#include <string.h>

enum { GRAIN = 8, LARGEST_SMALL = 128, BLOCK_BYTES = 32 << 10 };
// An allocation of this size is a likely place to pass the limit on memory.
enum { NOTED_BYTES = 256 << 10 };

typedef struct Free {
    struct Free *next;
} Free;

static Free *free_lists[LARGEST_SMALL / GRAIN + 1];
static char *unused;
static size_t unused_bytes;

static inline size_t grains(size_t size) { return (size + GRAIN - 1) / GRAIN; }

static void *large(void *block, size_t size) {
    static const char message[] = "not enough memory";
    if (size >= NOTED_BYTES && running_thread && engine_is_steady(running_thread)) {
        note_place(running_thread);
    }
    block = realloc(block, size);
    if (!block) host_fail(message, sizeof message - 1);
    return block;
}

static inline void *take(size_t size) {
    if (size > LARGEST_SMALL) return large(NULL, size);
    Free *first = free_lists[grains(size)];
    if (first) {
        free_lists[grains(size)] = first->next;
        return first;
    }
    size = grains(size) * GRAIN;
    if (unused_bytes < size) {
        unused = large(NULL, BLOCK_BYTES);
        unused_bytes = BLOCK_BYTES;
    }
    unused_bytes -= size;
    unused += size;
    return unused - size;
}

static inline void give_back(void *block, size_t size) {
    if (size > LARGEST_SMALL) {
        free(block);
        return;
    }
    Free *freed = block;
    freed->next = free_lists[grains(size)];
    free_lists[grains(size)] = freed;
}

void *engine_allocate(void *data, void *block, size_t old_size, size_t size) {
    (void)data;
    if (!block) return size ? take(size) : NULL;
    if (old_size > LARGEST_SMALL && size > LARGEST_SMALL) return large(block, size);
    void *moved = NULL;
    if (size) moved = memcpy(take(size), block, size < old_size ? size : old_size);
    give_back(block, old_size);
    return moved;
}
