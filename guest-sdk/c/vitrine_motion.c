// Implements the part of vitrine.h that moves entities and the camera. Every name is weak.
#include <stdlib.h>

#include "vitrine.h"

#define WEAK __attribute__((weak))
#define PAIR(point) (&(cartridge_tuple2_f32_f32_t){(point).x, (point).y})

typedef cartridge_motion_tuple3_list_entity_list_tuple2_s32_s32_bool_t Found;

// The list lasts until the next call. It has room for one too many, which the host then refuses.
static cartridge_list_string_t *list_of(const char *const *tags) {
    static cartridge_string_t names[17];
    static cartridge_list_string_t list;
    list = (cartridge_list_string_t){names, 0};
    for (; tags && *tags && list.len < sizeof names / sizeof *names; tags++) {
        names[list.len++] = *STR(*tags);
    }
    return &list;
}

WEAK VitrineSlid vitrine_slide(Entity id, VitrineVec2 velocity, const VitrineSlide *how) {
    VitrineSlide given = how ? *how : (VitrineSlide){0};
    cartridge_motion_tuple4_vec3_tuple2_f32_f32_u32_tuple4_f32_f32_entity_entity_t slid;
    cartridge_motion_slide(id, PAIR(velocity), given.steepest ? given.steepest : 1.2f,
                           given.drop | given.top_down << 1, list_of(given.tags), &slid);
    scene_set_position(id, &slid.f0);
    return (VitrineSlid){
        .velocity = {slid.f1.f0, slid.f1.f1},
        .normal = {slid.f3.f0, slid.f3.f1},
        .floor = slid.f2 & 1,
        .ceiling = slid.f2 & 2,
        .left = slid.f2 & 4,
        .right = slid.f2 & 8,
        .stuck = slid.f2 & 16,
        .ground = slid.f3.f2,
        .obstacle = slid.f3.f3,
    };
}

// Gives an entity the x and y that lie at an address.
static void place(Entity id, const void *pair) {
    Vec3 position;
    scene_position(id, &position);
    memcpy(&position, pair, sizeof(VitrineVec2));
    scene_set_position(id, &position);
}

WEAK Entity vitrine_carry(Entity id, VitrineVec2 to, const char *const *tags) {
    cartridge_list_u32_t words;
    cartridge_motion_carry(id, PAIR(to), list_of(tags), &words);
    place(id, &to);
    Entity crushed = 0;
    for (size_t at = 0; at < words.len; at += 4) {
        place(words.ptr[at], &words.ptr[at + 1]);
        if (words.ptr[at + 3] && !crushed) crushed = words.ptr[at];
    }
    cartridge_list_u32_free(&words);
    return crushed;
}

WEAK bool vitrine_cast(VitrineVec2 start, VitrineVec2 end, Entity ignore, const char *const *tags,
                       VitrineHit *hit) {
    cartridge_motion_tuple4_tuple3_f32_f32_f32_tuple2_f32_f32_entity_option_tuple2_s32_s32_t met = {0};
    if (!cartridge_motion_cast(PAIR(start), PAIR(end), ignore, list_of(tags), &met)) return false;
    if (!hit) return true;
    *hit = (VitrineHit){
        .point = {met.f0.f0, met.f0.f1},
        .normal = {met.f1.f0, met.f1.f1},
        .distance = met.f0.f2,
        .entity = met.f2,
        .is_cell = met.f3.is_some,
    };
    if (hit->is_cell) hit->cell = (VitrineCell){met.f3.val.f0, met.f3.val.f1};
    return true;
}

static bool hand_over(Found found, scene_list_entity_t *entities) {
    bool has_any = found.f2 || found.f0.len;
    if (entities) {
        *entities = (scene_list_entity_t){found.f0.ptr, found.f0.len};
        found.f0.len = 0;
    }
    cartridge_motion_tuple3_list_entity_list_tuple2_s32_s32_bool_free(&found);
    return has_any;
}

WEAK bool vitrine_query(VitrineVec2 corner, VitrineVec2 opposite, const char *const *tags,
                        scene_list_entity_t *entities) {
    Found found;
    cartridge_motion_query(PAIR(corner), PAIR(opposite), list_of(tags), &found);
    return hand_over(found, entities);
}

WEAK bool vitrine_touching(Entity id, const char *const *tags, scene_list_entity_t *entities) {
    Found found;
    cartridge_motion_touching(id, list_of(tags), &found);
    return hand_over(found, entities);
}

WEAK int vitrine_path(VitrineVec2 start, VitrineVec2 end, bool diagonal, const char *const *tags,
                      VitrineVec2 *points, size_t room) {
    cartridge_list_u32_t words;
    if (!cartridge_motion_path(PAIR(start), PAIR(end), diagonal, list_of(tags), &words)) return -1;
    size_t count = words.len / 2;
    for (size_t i = 0; i < count && i < room; i++) memcpy(&points[i], &words.ptr[2 * i], sizeof *points);
    cartridge_list_u32_free(&words);
    return count;
}

WEAK void vitrine_follow(Entity id, float lag) {
    cartridge_tuple2_f32_f32_t zero = {0};
    cartridge_feel_follow(id, lag, &zero, &zero, NULL);
}

WEAK uint64_t vitrine_emit(const char *name, Vec3 at, float degrees) {
    return cartridge_feel_emit(STR(name), &at, degrees);
}

WEAK bool vitrine_raycast(Vec3 origin, Vec3 direction, float reach, Entity ignore,
                          const char *const *tags, VitrineRayHit *hit) {
    rays_tuple4_vec3_f32_vec3_tuple2_entity_string_t met;
    if (!rays_cast(&origin, &direction, reach, ignore, list_of(tags), &met)) return false;
    if (hit) *hit = (VitrineRayHit){met.f0, met.f2, met.f1, met.f3.f0};
    cartridge_string_free(&met.f3.f1);
    return true;
}

WEAK void vitrine_chase(Entity id, float distance, float height, const char *const *tags) {
    cartridge_tuple2_f32_f32_t offset = {0, height};
    cartridge_tuple2_f32_f32_t pitches = {-30, 75};
    cartridge_feel_chase(id, distance, &offset, 0.1f, &pitches, list_of(tags));
}

WEAK Vec3 vitrine_relative(VitrineVec2 stick) {
    Vec3 way;
    cartridge_feel_relative(stick.x, stick.y, &way);
    return way;
}

WEAK sound_voice_t vitrine_sound_at(const char *name, Entity on, Vec3 point, bool loops) {
    return sound_play_at(STR(name), 1, 1, on, &point, &(cartridge_tuple2_f32_f32_t){5, 50}, loops);
}
