//! Spawning, despawning, parents, scenes and collisions, case by case.

use vitrine_format::Aabb;
use vitrine_world::*;

use crate::{config, cube, events, scene, tick};

#[test]
fn spawning_names_and_repairs_an_entity() {
    let mut world = World::new(config(""));
    let transform = Transform {
        position: [1.0; 3],
        rotation: [0.0; 4],
        scale: [0.0; 3],
    };
    let named = Template {
        name: "coin_2",
        transform,
        parent: Some(9),
        ..cube("coin", [0.0; 3])
    };
    assert_eq!(
        (world.spawn(&named), world.despawn(1)),
        (Ok(1), Ok(&[1][..]))
    );
    let first = world.entity(1).unwrap();
    assert_eq!(
        (first.parent(), first.bounds()),
        (
            None,
            Some(Aabb {
                min: [0.5; 3],
                max: [1.5; 3]
            })
        )
    );
    world.spawn(&Template::of_kind("coin")).unwrap();
    world.spawn(&Template::of_kind("ghost")).unwrap();
    assert_eq!(
        events(&world)[2..],
        [
            r#"{"event":"spawn","id":2,"kind":"coin","name":"coin_2#2"}"#,
            r#"{"event":"spawn","id":3,"kind":"ghost","name":"ghost_3"}"#,
            r#"{"event":"error","msg":"entity \"ghost_3\": unknown kind \"ghost\""}"#,
        ]
    );
    world.settle();
    assert_eq!(
        *world.behaviours(),
        Behaviours {
            ids: vec![2],
            kinds: vec![1]
        }
    );
    assert_eq!(
        (world.spawn(&named), world.find("coin_2")),
        (Ok(4), Some(4))
    );
}

#[test]
fn the_despawned_go_depth_first_and_linger_until_the_tick_ends() {
    let mut world = World::new(config(""));
    for parent in [None, Some(1), Some(1), Some(2)] {
        world
            .spawn(&Template {
                parent,
                ..Template::of_kind("hero")
            })
            .unwrap();
    }
    tick(&mut world, |world| {
        assert_eq!(world.despawn(1), Ok(&[1, 2, 4, 3][..]));
        assert_eq!(world.despawn(2), Ok(&[][..]));
        assert_eq!(
            (world.events().count("despawn"), world.find("hero_2")),
            (4, None)
        );
        world.set_position(2, [7.0; 3]).unwrap();
        world.add_tag(2, "late").unwrap();
        assert_eq!(world.entity(2).unwrap().transform().position, [7.0; 3]);
        assert_eq!((world.alive(2), world.tagged("late").len()), (false, 0));
    });
    for id in [0, 2, 5, u32::MAX] {
        assert_eq!(
            world.edit(id, |it| it.visible = true),
            Err(WorldError::UnknownEntity(id))
        );
        assert_eq!((world.alive(id), world.despawn(id)), (false, Ok(&[][..])));
    }
}

#[test]
fn bad_calls_are_refused() {
    let mut world = World::new(config(""));
    for parent in [None, Some(1), None] {
        world
            .spawn(&Template {
                parent,
                ..Template::of_kind("hero")
            })
            .unwrap();
    }
    assert_eq!(world.set_parent(1, Some(3)), Ok(3));
    world.set_parent(1, None).unwrap();
    world.despawn(3).unwrap();
    let inside_out = Some(Aabb {
        min: [1.0; 3],
        max: [0.0; 3],
    });
    let refusals = [
        (
            world.set_parent(1, Some(2)).map(drop),
            "entity 2 cannot be the parent of 1, which would become its own ancestor",
        ),
        (
            world.set_parent(1, Some(3)).map(drop),
            "entity 3 has been despawned, so it cannot be a parent",
        ),
        (
            world.add_tag(1, "A\n").map(drop),
            r#"bad tag "A\n"; use 1 to 64 of a-z"#,
        ),
        (world.set_model(1, Some("a\"")), "bad model name"),
        (
            world.spawn(&Template::of_kind("")).map(drop),
            "bad kind \"\"",
        ),
        (
            world.set_hitbox(1, inside_out),
            "bad hitbox from [1.0, 1.0, 1.0] to [0.0, 0.0, 0.0]; use finite",
        ),
        (
            world.edit(1, |it| it.layer = 1001),
            "bad layer 1001; use -1000 to 1000",
        ),
    ];
    for (result, expected) in refusals {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_scene_restarts_ids_and_its_overlaps_are_no_collisions() {
    let mut world = World::new(config(""));
    let level = scene(
        r#"{"name":"a","kind":"hero","model":"cube","parent":"b","position":[1,0,0]},
        {"name":"b","kind":"static","model":"cube","position":[0,5,0],"scale":[0.5,1,1]},
        {"name":"c","kind":"coin"}"#,
    );
    world.spawn(&Template::of_kind("hero")).unwrap();
    tick(&mut world, |world| {
        assert_eq!(world.begin_scene_load(&level), Ok(1..=3));
        assert_eq!(world.entity(1).unwrap().world_position(), [0.5, 5.0, 0.0]);
        world.set_position(1, [0.5, 0.0, 0.0]).unwrap();
        world.despawn(3).unwrap();
        world.finish_scene_load().unwrap();
        assert_eq!(world.overlapping(1), Ok(&[2][..]));
    });
    assert_eq!(
        events(&world)[1..],
        [r#"{"entities":2,"event":"scene_load","scene":"level"}"#]
    );
    let error = world
        .begin_scene_load(&scene(r#"{"name":"a","kind":"con"}"#))
        .unwrap_err();
    assert!(
        error
            .to_string()
            .ends_with(r#"unknown kind "con"; did you mean "coin"?"#)
    );
    assert_eq!(world.entities().len(), 2);
}

#[test]
fn a_pair_collides_each_time_it_begins_to_overlap() {
    let mut world = World::new(config(""));
    for kind in ["static", "static", "hero"] {
        world.spawn(&cube(kind, [0.0; 3])).unwrap();
    }
    world.settle();
    let counts = [0.5, 1.0, 0.9, 0.8, 5.0, 0.0].map(|x| {
        tick(&mut world, |world| {
            world.set_position(3, [x, 0.0, 0.0]).unwrap()
        });
        world.events().count("collision")
    });
    assert_eq!(counts, [0, 0, 2, 0, 0, 2]);
    assert_eq!(
        events(&world)[0],
        r#"{"a":"static_1","a_id":1,"b":"hero_3","b_id":3,"event":"collision"}"#
    );
}

#[test]
fn every_nan_that_can_be_read_back_is_the_canonical_one() {
    let mut world = World::new(config(""));
    let id = world
        .spawn(&cube("hero", [f32::from_bits(0xffc0_1234), 0.0, 0.0]))
        .unwrap();
    tick(&mut world, |world| {
        world.set_scale(id, [f32::INFINITY; 3]).unwrap()
    });
    let entity = world.entity(id).unwrap();
    let read = [
        entity.transform().position[0],
        entity.world_matrix()[0][1],
        entity.bounds().unwrap().max[1],
    ];
    assert_eq!(read.map(f32::to_bits), [0x7fc0_0000; 3]);
}

#[test]
fn a_restore_brings_back_what_is_not_traced() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let mut world = shareable(World::new(config("")));
    world.write_save("s", "[1]").unwrap();
    let snapshot = shareable(world.snapshot());
    let before = (world.rng().u64(), world.camera(), world.background());
    world.write_save("s", "[2]").unwrap();
    world.begin_scene_load(&scene("")).unwrap();
    world.restore(&snapshot);
    assert_eq!(
        (world.rng().u64(), world.camera(), world.background()),
        before
    );
    assert_eq!(
        (world.saves().read("s"), world.scene()),
        (Ok(Some("[1]")), "")
    );
}
