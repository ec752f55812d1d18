// Walkers that turn at walls and jump now and then. The bench gives the level and the scene.
#include "vitrine.h"

#define DT (1.0f / 60)
#define GRAVITY 56
#define JUMP 18

typedef struct {
    float speed, rise;
} Walker;

static uint32_t tick;

static void count_tick(void) { tick++; }

static void begin(Entity me, void *self) { ((Walker *)self)->speed = (int)(me % 8) * 2 - 7; }

static void walk(Entity me, void *self) {
    Walker *walker = self;
    VitrineSlid slid = vitrine_slide(me, (VitrineVec2){walker->speed, walker->rise - GRAVITY * DT}, NULL);
    if (slid.left || slid.right) walker->speed = -walker->speed;
    walker->rise = slid.floor && (tick + me) % 90 == 0 ? JUMP : slid.velocity.y;
}

const Game game = {
    .update = count_tick,
    .kinds = {{"walker", sizeof(Walker), begin, walk}},
};
