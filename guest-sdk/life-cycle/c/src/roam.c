// The commands `roam` and `chase`.

#include "roam.h"

#include <assert.h>

#define XY(x, y) ((VitrineVec2){x, y})

void roam(Entity me) {
    Entity lift, rider;
    assert(scene_find(STR("lift"), &lift) && scene_find(STR("rider"), &rider));
    VitrineSlid slid = vitrine_slide(me, XY(100, -100), NULL);
    if (slid.floor && slid.right && !slid.left && slid.velocity.x == 0) NOTE("floor right");
    if (vitrine_slide(rider, XY(0, -100), NULL).ground == lift) NOTE("on lift");
    assert(!vitrine_carry(lift, XY(6, -2), NULL));

    VitrineHit hit;
    if (vitrine_cast(XY(0.5, -1.5), XY(9, -1.5), me, VITRINE_TAGS("solid", "mover"), &hit)) {
        NOTE("ray %g to cell %d %d", hit.distance, hit.cell.column, hit.cell.row);
    }
    scene_list_entity_t found;
    if (vitrine_query(XY(5, -1.6), XY(7, -1.4), NULL, &found) && found.ptr[0] == rider) {
        NOTE("found rider");
    }
    scene_list_entity_free(&found);
    if (!vitrine_touching(me, NULL, NULL)) NOTE("touching nothing");
    VitrineVec2 path[5];
    int steps = vitrine_path(XY(0.5, -1.5), XY(3.5, -1.5), false, NULL, path, 5);
    NOTE("%d steps to %g", steps, path[4].x);

    vitrine_follow(me, 0.15);
    cartridge_feel_shake(1, 1);
    cartridge_feel_stop_emitting(vitrine_emit("puff", position(me), 0));
    sound_fade(sound_music(STR("tune"), 1, 1), 0, 1, true);
    NOTE("eased %g", cartridge_feel_ease(STR("out-quad"), 0.5));
}

void chase(Entity me) {
    Entity wall;
    assert(scene_find(STR("wall"), &wall));
    set_position(wall, (Vec3){0, 0, 4.5});
    Vec3 origin = {0, 0, -2};
    Vec3 direction = {0, 0, 9};
    VitrineRayHit hit;
    assert(vitrine_raycast(origin, direction, 99, me, NULL, &hit));
    if (hit.entity == wall && hit.normal.z == -1) {
        NOTE("ray %g to wall at %g from the front", hit.distance, hit.point.z);
    }
    if (!vitrine_raycast(origin, direction, 6, 0, VITRINE_TAGS("wall"), NULL)) NOTE("out of reach");

    vitrine_chase(me, 4.5, 1.5, VITRINE_TAGS("wall"));
    cartridge_feel_turn(90.5, -10.5);
    cartridge_tuple3_f32_f32_f32_t angles;
    cartridge_feel_angles(&angles);
    NOTE("angles %g %g %g", angles.f0, angles.f1, angles.f2);
    cartridge_feel_aim(-90, 0, 4);
    NOTE("forward %g", vitrine_relative(XY(0, 0.5)).x);
    cartridge_feel_emit_toward(STR("puff"), &origin, &direction);
    sound_set_listener(me);
    sound_set_place(vitrine_sound_at("hum", wall, (Vec3){0}, true), 0, &origin);
}
