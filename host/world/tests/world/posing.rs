//! What poses models: in snapshots, and at its limits.

use std::iter::successors;

use vitrine_format::{Sections, binary::Writer};
use vitrine_testing::Seeded;
use vitrine_world::*;

use crate::{config, cube, scene, tick};

fn layer(node: Option<&str>, fade: f64, lasts: Option<f64>) -> NewLayer<'_> {
    NewLayer {
        clip: "Wave",
        node,
        fade,
        lasts,
        weight: 1.0,
        speed: 1.0,
    }
}

fn change(world: &mut World, random: &mut Seeded) {
    let id = 1 + random.below(4) as u32;
    let node = random.pick(&[None, Some("Hand.R"), Some("head")]);
    let clip = random.pick(&[None, Some("Walk"), Some("Run Fast")]);
    let ticks = random.pick(&[0.0, 1.5, 40.0]);
    let flag = random.pick(&[false, true]);
    let mut place = Mount::UNPLACED;
    place[1][3] = ticks as f32;
    let done = match random.below(10) {
        0 => world.fade_to(id, clip, ticks, flag),
        1 => world.set_blend(id, clip.map(|clip| (clip, 0.25, 0.5))),
        2 => world.play_layer(id, &layer(node, ticks, flag.then_some(6.0))),
        3 => world.stop_layer(id, node, ticks),
        4 => world.set_node_visible(id, node.unwrap_or("root"), flag),
        5 => world.set_parent_node(id, node),
        6 => world
            .set_parent(id, (flag && id > 1).then(|| id - 1))
            .map(drop),
        7 => world.seek(id, ticks),
        8 => world.set_anim_speed(id, ticks as f32),
        _ => world.place_mount(id, place),
    };
    done.unwrap();
}

fn seen(world: &World) -> impl PartialEq + std::fmt::Debug + use<> {
    let entities = world.entities();
    let entities = entities.map(|it| (it.playback(), it.posing().cloned(), it.world_matrix()));
    let mounted = successors(world.next_mounted(0), |it| world.next_mounted(it.id()));
    let mounted = Vec::from_iter(mounted.map(Entity::id));
    (Vec::from_iter(entities), mounted, world.entity_bytes())
}

#[test]
fn any_pose_comes_back_from_a_file_into_any_world() {
    let random = &mut Seeded(1);
    let mut world = World::new(config(""));
    let mut other = World::new(config(""));
    world.begin_scene_load(&scene("")).unwrap();
    world.finish_scene_load().unwrap();
    for _ in 0..4 {
        world.spawn(&cube("hero", [1.0; 3])).unwrap();
    }
    for _ in 0..vitrine_testing::cases(400) {
        tick(&mut world, |world| {
            (0..3).for_each(|_| change(world, random))
        });
        let mut file = Writer::default();
        world.snapshot().write(&mut file);
        let mut sections = Sections::parse(&file.0).unwrap();
        let read = Snapshot::read(&mut sections, &WorldLimits::default(), Naming::Strict);
        other.restore(&read.unwrap());
        assert_eq!(seen(&other), seen(&world));
        tick(&mut other, |other| change(other, random));
    }
}

#[test]
fn fades_layers_and_hidden_nodes_are_bounded() {
    let mut world = World::new(config(""));
    let id = world.spawn(&cube("hero", [0.0; 3])).unwrap();
    let bare = world.entity_bytes();
    world.play_layer(id, &layer(None, 0.0, None)).unwrap();
    for nth in 0..256 {
        tick(&mut world, |world| {
            world.fade_to(id, Some("Walk"), 1000.0, false).unwrap();
            let arm = layer(Some("arm"), 1000.0, None);
            world.play_layer(id, &arm).unwrap();
            world.set_node_visible(id, &nth.to_string(), false).unwrap();
        });
    }
    let refusal = world.set_node_visible(id, "one more", false);
    assert_eq!(refusal, Err(WorldError::TooManyHiddenNodes));
    assert_eq!(world.entity_bytes() - bare, 512 + 768 * (4 + 8) + 128 * 256);
    // Those that were fading out went first.
    let posing = world.entity(id).unwrap().posing().unwrap();
    assert!(posing.layer_on(None, 256.0).is_some());
}

#[test]
fn a_layer_that_is_stopped_while_it_fades_in_does_not_jump() {
    let mut world = World::new(config(""));
    let id = world.spawn(&cube("hero", [0.0; 3])).unwrap();
    world.play_layer(id, &layer(None, 4.0, None)).unwrap();
    tick(&mut world, |world| world.stop_layer(id, None, 2.0).unwrap());
    let layer = &world.entity(id).unwrap().posing().unwrap().layers[0];
    let shares = [1.0, 2.0, 3.0].map(|clock| layer.share_at(clock));
    assert_eq!(shares, [0.25, 0.125, 0.0]);
}
