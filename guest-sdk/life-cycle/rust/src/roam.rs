//! The commands `roam` and `chase`.

use vitrine_sdk::feel::{Angles, Chase, Curve, Ease, Follow};
use vitrine_sdk::prelude::*;
use vitrine_sdk::rays::Filter;

use crate::note;

pub fn roam(me: Entity) -> Option<()> {
    let lift = scene::find("lift")?;
    let slid = me.slide(vec2(100.0, -100.0));
    if slid.floor && slid.right && !slid.left && slid.velocity == Vec2::ZERO {
        note("floor right");
    }
    let ground = scene::find("rider")?.slide(vec2(0.0, -100.0)).ground?;
    note(&format!("on {}", ground.name()));
    assert!(lift.carry(vec2(6.0, -2.0), &[]).is_empty());

    let hit = motion::cast(
        vec2(0.5, -1.5),
        vec2(9.0, -1.5),
        Some(me),
        &["solid", "mover"],
    )?;
    note(&format!(
        "ray {} to cell {} {}",
        hit.distance, hit.cell?.x, hit.cell?.y
    ));
    let found = motion::query(vec2(5.0, -1.6), vec2(7.0, -1.4), &[])?;
    note(&format!("found {}", found.entities[0].name()));
    if me.touching(&[]).is_none() {
        note("touching nothing");
    }
    let path = motion::path(vec2(0.5, -1.5), vec2(3.5, -1.5), false, &[])?;
    note(&format!("{} steps to {}", path.len(), path.last()?.x));

    feel::follow(me, Follow::default());
    feel::shake(1.0, 1.0);
    feel::emit("puff", me.position(), 0.0).stop();
    sound::music("tune", 1.0, 1.0).fade_out(1.0);
    note(&format!("eased {}", Ease::Out(Curve::Quad).at(0.5)));
    Some(())
}

pub fn chase(me: Entity) -> Option<()> {
    let wall = scene::find("wall")?;
    wall.set_position(vec3(0.0, 0.0, 4.5));
    let cast = |filter| rays::cast_with(vec3(0.0, 0.0, -2.0), vec3(0.0, 0.0, 9.0), filter);
    let hit = cast(Filter {
        ignore: Some(me),
        ..Filter::default()
    })?;
    if hit.entity == Some(wall) && hit.normal.z == -1.0 {
        note(&format!(
            "ray {} to wall at {} from the front",
            hit.distance, hit.point.z
        ));
    }
    if cast(Filter {
        reach: 6.0,
        tags: &["wall"],
        ignore: None,
    })
    .is_none()
    {
        note("out of reach");
    }

    feel::chase(
        me,
        Chase {
            distance: 4.5,
            tags: &["wall"],
            ..Chase::default()
        },
    );
    feel::turn(vec2(90.5, -10.5));
    let Angles {
        yaw,
        pitch,
        distance,
    } = feel::angles();
    note(&format!("angles {yaw} {pitch} {distance}"));
    feel::aim(Angles {
        yaw: -90.0,
        pitch: 0.0,
        distance: 4.0,
    });
    note(&format!("forward {}", feel::relative(vec2(0.0, 0.5)).x));
    feel::emit_toward("puff", me.position(), Vec3::Y);
    sound::set_listener(Some(me));
    Sound::new("hum")
        .at(wall)
        .start_loop()
        .set_place(vec3(1.0, 2.0, 3.0));
    Some(())
}
