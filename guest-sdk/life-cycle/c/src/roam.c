// The command `roam`.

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
