//! Each limit lets through exactly its value.

use vitrine_world::*;

use crate::{config, cube, scene};

/// Sets one limit and repeats `step`, which must fail by that limit after `allowed` successes.
#[track_caller]
fn check(
    field: &str,
    value: usize,
    allowed: u32,
    step: impl Fn(&mut World, u32) -> Result<(), WorldError>,
) {
    let limits = serde_json::from_value(serde_json::json!({field: value})).unwrap();
    let mut world = World::new(WorldConfig {
        limits,
        ..config("")
    });
    (0..allowed).try_for_each(|n| step(&mut world, n)).unwrap();
    assert_eq!(
        step(&mut world, allowed).unwrap_err().to_string(),
        format!(
            "the game passed the limit `{field}` of {value}; only the host's owner can raise it"
        )
    );
}

fn spawn(world: &mut World, parent: u32) -> Result<EntityId, WorldError> {
    world.spawn(&Template {
        parent: Some(parent),
        ..cube("hero", [0.0; 3])
    })
}

#[test]
fn limits_on_entities() {
    check("entities", 3, 3, |world, _| {
        spawn(world, 0).and_then(|id| world.despawn(id).map(drop))
    });
    check("tags_per_entity", 2, 2, |world, n| {
        spawn(world, 0)
            .and(world.add_tag(1, &format!("t{n}")))
            .map(drop)
    });
    check("hierarchy_depth", 2, 3, |world, n| {
        spawn(world, n).map(drop)
    });
    // The chain grows at its top, so that the whole subtree moves.
    check("hierarchy_depth", 2, 3, |world, n| {
        let top = spawn(world, 0)?;
        world.set_parent(n.max(1), (n > 0).then_some(top)).map(drop)
    });
    check("hierarchy_depth", 0, 0, |world, _| {
        let pair = scene(r#"{"name":"a","kind":"hero","parent":"b"},{"name":"b","kind":"hero"}"#);
        world.begin_scene_load(&pair).map(drop)
    });
    // The nth newcomer meets n at rest.
    check("contacts", 3, 4, |world, _| {
        spawn(world, 0).and(world.end_tick()).map(drop)
    });
}

#[test]
fn limits_on_text() {
    check("events_per_tick", 2, 2, |world, _| world.emit("e", ""));
    check("event_bytes_per_tick", 26, 2, |world, _| {
        world.emit("e", "")
    });
    let nested = |n: u32| "[".repeat(n as usize + 1) + &"]".repeat(n as usize + 1);
    check("json_depth", 3, 3, |world, n| {
        world.write_save("s", &nested(n))
    });
    check("save_bytes", 6, 3, |world, n| {
        world.write_save("s", &nested(n))
    });
    check("saves", 2, 4, |world, n| {
        world.write_save(&format!("s{}", n / 2), "[]")
    });
    check("total_save_bytes", 4, 4, |world, n| {
        world.write_save(&format!("s{}", n / 2), "[]")
    });
    check("state_bytes", 6, 3, |world, n| {
        TraceWriter::default()
            .record(world, [(1, nested(n).as_str())])
            .map(drop)
    });
}

#[test]
fn a_contact_flood_stops_and_can_be_rolled_back() {
    let mut world = World::new(config(""));
    let empty = world.snapshot();
    world.begin_tick();
    // Five billion pairs, were they all found.
    (0..100_000)
        .try_for_each(|_| spawn(&mut world, 0).map(drop))
        .unwrap();
    assert_eq!(
        world.end_tick(),
        Err(WorldError::Limit {
            field: "contacts",
            value: 500_000
        })
    );
    world.restore(&empty);
    assert_eq!((spawn(&mut world, 0), spawn(&mut world, 0)), (Ok(1), Ok(2)));
    assert_eq!(
        world.end_tick(),
        Ok(TickWork {
            placed: 2,
            contacts: 1
        })
    );
}
