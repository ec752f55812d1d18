// Implements the part of vitrine.h for sprites and 2D vectors. Every name is weak.
#include "vitrine.h"
#include "vitrine_tags.h"

#define WEAK __attribute__((weak))
#define WORDS(record) (&(cartridge_list_u32_t){(uint32_t *)&(record), sizeof(record) / 4})

WEAK VitrineVec2 vitrine_xy(Entity id) {
    Vec3 at;
    scene_position(id, &at);
    return (VitrineVec2){at.x, at.y};
}

WEAK void vitrine_set_xy(Entity id, VitrineVec2 to) {
    Vec3 at;
    scene_position(id, &at);
    scene_set_position(id, &(Vec3){to.x, to.y, at.z});
}

WEAK void vitrine_move_xy(Entity id, VitrineVec2 by) {
    Vec3 at;
    scene_position(id, &at);
    scene_set_position(id, &(Vec3){at.x + by.x, at.y + by.y, at.z});
}

WEAK types_aabb_t vitrine_rect(float left, float bottom, float right, float top) {
    return (types_aabb_t){{left, bottom, -100}, {right, top, 100}};
}

WEAK void vitrine_set_flips(Entity id, bool flip_x, bool flip_y) {
    scene_set_sprite_options(id, (scene_sprite_options(id) & ~3u) | flip_x | flip_y << 1);
}

WEAK int32_t vitrine_clip_frame(const char *texture, const char *clip, uint64_t ticks) {
    uint32_t frame = 0;
    if (!assets_clip_frame_at(STR(texture), STR(clip), ticks, &frame)) {
        log_fail(STR("vitrine_clip_frame: the texture is unknown, or has no such clip"));
    }
    return frame;
}

WEAK void vitrine_draw_sprite(const char *texture, int32_t frame, VitrineVec2 at, int32_t layer) {
    struct {
        float position[3], radians, tint[4];
        int32_t frame;
        float size[2], pivot[2];
        uint32_t region[4], options;
    } sprite = {{at.x, at.y}, .tint = {1, 1, 1, 1}, .frame = frame, .pivot = {0.5f, 0.5f}};
    draw_sprite_instances(STR(texture), layer, WORDS(sprite));
}

WEAK void vitrine_hud_sprite(const char *texture, int32_t frame, float x, float y) {
    cartridge_tuple4_u32_u32_u32_u32_t cell;
    if (!assets_frame_region(STR(texture), frame, &cell)) return;
    struct {
        uint32_t tag, start, length;
        float source[4], target[4];
        uint32_t color, is_smooth;
    } image = {
        .tag = DRAW_OVERLAY_IMAGE,
        .length = strlen(texture),
        .source = {cell.f0, cell.f1, cell.f2, cell.f3},
        .target = {x, y, cell.f2, cell.f3},
        .color = 0xffffffff,
    };
    draw_overlay(WORDS(image), STR(texture));
}
