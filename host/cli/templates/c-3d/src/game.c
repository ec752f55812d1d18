// Run about, and jump for the gems.

#include <math.h>

#include "vitrine.h"

// In metres a tick.
#define HERO_SPEED 0.125f
#define JUMP_SPEED 0.25f
// The speed lost in each tick.
#define GRAVITY 0.015625f

static unsigned score, best;

static float clamp(float value, float limit) { return fminf(fmaxf(value, -limit), limit); }

typedef struct {
    unsigned score;
    float rising;
    const char *clip;
} Hero;

// Turns the hero the way it runs, in eighths of a turn. Its model faces +Z.
static void animate(Entity me, Hero *hero, Vec3 move) {
    bool is_moving = move.x != 0 || move.y != 0;
    float yaw = move.x == 0 ? 90 + 90 * move.y : move.x * (90 + 45 * move.y);
    if (is_moving) scene_set_rotation_degrees(me, &(Vec3){0, yaw, 0});
    const char *clip = position(me).y > 0 ? "jump" : is_moving ? "run" : "idle";
    if (clip != hero->clip) pose_play(me, STR(clip), 0.15f, true);
    hero->clip = clip;
}

static void hero_update(Entity me, void *self) {
    Hero *hero = self;
    Vec3 from = position(me), move = dpad();
    if (from.y > 0) {
        hero->rising -= GRAVITY;
    } else {
        hero->rising = just_pressed(INPUT_BUTTONS_A) ? JUMP_SPEED : 0;
    }
    float x = clamp(from.x + move.x * HERO_SPEED, 7.5f);
    float z = clamp(from.z - move.y * HERO_SPEED, 7.5f);
    set_position(me, (Vec3){x, fmaxf(from.y + hero->rising, 0), z});
    animate(me, hero, move);
    view_set_camera(&(view_camera_state_t){
        .position = {x, 4, z + 6.5f},
        .look_at = {x, 1, z},
        .projection = {VIEW_PROJECTION_PERSPECTIVE, {60}},
        .near = 0.1f,
        .far = 200,
    });

    for (Entity gem = 0; (gem = next_overlapping(me, "gem", gem));) {
        hero->score++;
        event("gem", "{\"score\": %u}", hero->score);
        float column = random_below(13);
        float row = random_below(13);
        set_position(gem, (Vec3){column - 6, 2, row - 6});
    }
    score = hero->score;
    if (score > best) best = score;
}

// This is the entity's `state`, which scenarios can check.
static void hero_state(const void *self) {
    const Hero *hero = self;
    write_state("{\"score\": %u, \"rising\": %.9g}", hero->score, hero->rising);
}

static void update(void) {
    if (just_pressed(INPUT_BUTTONS_CANCEL)) run_quit();
}

static void draw(void) { hud_text(8, 8, 16, 0xffffffff, "Gems %u", score); }

static bool best_is_kept(void) { return best >= score; }

const Game game = {
    .update = update,
    .draw = draw,
    .kinds = {{"hero", sizeof(Hero), .update = hero_update, .state = hero_state}},
    .invariants = {{"best_is_kept", best_is_kept}},
};
