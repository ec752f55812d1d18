// Collect coins, and keep away from the slimes.

#include <math.h>

#include "vitrine.h"

// In units a tick. The screen is 16 by 12 units.
#define HERO_SPEED 0.125f
#define SLIME_SPEED 0.0625f

static unsigned score, best;

static float clamp(float value, float limit) { return fminf(fmaxf(value, -limit), limit); }

typedef struct {
    unsigned score;
} Hero;

static void hero_update(Entity me, void *self) {
    Hero *hero = self;
    VitrineVec2 at = vitrine_xy(me);
    Vec3 move = dpad();
    at.x = clamp(at.x + move.x * HERO_SPEED, 7.5f);
    at.y = clamp(at.y + move.y * HERO_SPEED, 5.5f);
    vitrine_set_xy(me, at);

    for (Entity coin = 0; (coin = next_overlapping(me, "coin", coin));) {
        hero->score++;
        event("coin", "{\"score\": %u}", hero->score);
        float column = random_below(15);
        float row = random_below(10);
        vitrine_set_xy(coin, (VitrineVec2){column - 7, row - 5});
    }
    if (hero->score > 0 && next_overlapping(me, "slime", 0)) {
        event("caught", "{\"score\": %u}", hero->score);
        hero->score = 0;
    }
    score = hero->score;
    if (score > best) best = score;
}

// This is the entity's `state`, which scenarios can check.
static void hero_state(const void *self) {
    const Hero *hero = self;
    write_state("{\"score\": %u}", hero->score);
}

typedef struct {
    bool leftward;
} Slime;

static void slime_update(Entity me, void *self) {
    Slime *slime = self;
    float x = vitrine_xy(me).x;
    if (fabsf(x) >= 7) slime->leftward = x > 0;
    vitrine_move_xy(me, (VitrineVec2){slime->leftward ? -SLIME_SPEED : SLIME_SPEED, 0});
}

static void slime_state(const void *self) {
    const Slime *slime = self;
    write_state("{\"leftward\": %s}", slime->leftward ? "true" : "false");
}

static void update(void) {
    if (just_pressed(INPUT_BUTTONS_CANCEL)) run_quit();
}

static void draw(void) { hud_text(4, 4, 8, 0xffffffff, "Score %u  Best %u", score, best); }

static bool best_is_kept(void) { return best >= score; }

const Game game = {
    .update = update,
    .draw = draw,
    .kinds = {
        {"hero", sizeof(Hero), .update = hero_update, .state = hero_state},
        {"slime", sizeof(Slime), .update = slime_update, .state = slime_state},
    },
    .invariants = {{"best_is_kept", best_is_kept}},
};
