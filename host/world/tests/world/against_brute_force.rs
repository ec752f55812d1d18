//! Random play, checked each tick against answers worked out the slow way, with restores mixed in.

use std::collections::BTreeSet;
use std::iter::successors;

use vitrine_format::Aabb;
use vitrine_world::*;

use crate::{config, cube, scene};

const INVARIANTS: &str = "finite_positions,within_bounds,no_overlap:a,b,no_overlap:b,b";

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.below(options.len() as u64).unwrap() as usize]
}

/// On a grid, so that boxes often touch exactly, and now and then extreme.
fn position(rng: &mut Rng) -> [f32; 3] {
    [(); 3].map(|()| match rng.below(3000).unwrap() {
        0 => pick(rng, &[f32::NAN, f32::INFINITY, -1e30]),
        _ => rng.int_range(-6, 6).unwrap() as f32 / 2.0,
    })
}

/// One tick's calls, which depend only on the world's own state, its generator included.
/// Returns the overlaps that a scene load has excused.
fn play(world: &mut World) -> Option<BTreeSet<Collision>> {
    let rng = &mut Rng::new(world.rng().u64());
    let mut excused = None;
    if rng.chance(0.02) {
        let level = r#"{"name":"a","kind":"coin","model":"cube","parent":"b"},{"name":"b","kind":"hero","model":"cube","anim":"walk"}"#;
        world.begin_scene_load(&scene(level)).unwrap();
        world.finish_scene_load().unwrap();
        excused = Some(overlaps(world));
    }
    let mut ids: Vec<_> = world.entities().map(Entity::id).collect();
    for _ in 0..pick(rng, &[0, 0, 1, 3, if ids.len() < 150 { 90 } else { 0 }]) {
        let parent = rng.chance(0.1).then(|| ids.last().copied()).flatten();
        let template = cube(pick(rng, &["hero", "coin", "static"]), position(rng));
        ids.push(world.spawn(&Template { parent, ..template }).unwrap());
    }
    let share = pick(rng, &[0.0, 0.02, 0.2, 1.0]);
    let now = world.tick() as u32;
    for &id in &ids {
        if !rng.chance(share) {
            // Glides for some ticks, then turns or rests, so that pairs are kept between searches.
            let heading = &mut Rng::new(u64::from(id << 8 | ((now + id) / 9)));
            let from = world.entity(id).unwrap().transform().position;
            let to = from.map(|at| at + pick(heading, &[-0.125, 0.0, 0.03125, 0.0625]));
            if heading.chance(0.5) {
                world.set_position(id, to).unwrap();
            }
            continue;
        }
        let size = [(); 3].map(|()| pick(rng, &[0.0, 0.5, 1.0, 40.0]));
        match rng.below(40).unwrap() {
            0..3 => drop(world.despawn(id).unwrap()),
            3 => drop(world.set_parent(id, Some(pick(rng, &ids)))),
            4 => drop(world.set_parent(id, None).unwrap()),
            5 => world
                .set_hitbox(
                    id,
                    Some(Aabb {
                        min: [0.0; 3],
                        max: size,
                    }),
                )
                .unwrap(),
            6 => world
                .set_model(id, pick(rng, &[None, Some("cube"), Some("other")]))
                .unwrap(),
            7 => drop(world.add_tag(id, pick(rng, &["a", "b"])).unwrap()),
            8..13 => drop(world.remove_tag(id, pick(rng, &["a", "b"])).unwrap()),
            13 => world.edit(id, |it| it.frame = pick(rng, &[0, 1])).unwrap(),
            14 => check_overlapping(world, id),
            15 | 16 => world.play(id, pick(rng, &[None, Some("walk")])).unwrap(),
            _ => world.set_position(id, position(rng)).unwrap(),
        }
    }
    excused
}

fn meet(a: Entity<'_>, b: Entity<'_>) -> bool {
    let boxes = a.bounds().zip(b.bounds()).filter(|_| a.id() != b.id());
    boxes.is_some_and(|(a, b)| (0..3).all(|i| a.min[i] < b.max[i] && a.max[i] > b.min[i]))
}

fn overlaps(world: &World) -> BTreeSet<Collision> {
    let all: Vec<_> = world.entities().collect();
    let pairs = (0..all.len())
        .flat_map(|j| (0..j).map(move |i| (i, j)))
        .map(|(i, j)| (all[i], all[j]));
    pairs
        .filter(|&(a, b)| meet(a, b) && [a.kind(), b.kind()] != ["static"; 2])
        .map(|(a, b)| Collision {
            a: a.id(),
            b: b.id(),
        })
        .collect()
}

fn ids_where(world: &World, keep: impl Fn(Entity<'_>) -> bool) -> Vec<EntityId> {
    world
        .entities()
        .filter(|&entity| keep(entity))
        .map(Entity::id)
        .collect()
}

fn check_overlapping(world: &mut World, id: EntityId) {
    let expected = ids_where(world, |other| meet(world.entity(id).unwrap(), other));
    assert_eq!(world.overlapping(id).unwrap(), expected);
}

fn check_derived(world: &World) {
    assert_eq!(
        world.behaviours().ids,
        ids_where(world, |entity| entity.kind() != "static")
    );
    assert_eq!(
        world.tagged("a").collect::<Vec<_>>(),
        ids_where(world, |entity| entity.has_tag("a"))
    );
    let playing = successors(world.next_playing(0), |it| world.next_playing(it.id()));
    let playing: Vec<_> = playing.map(Entity::id).collect();
    assert_eq!(playing, ids_where(world, |entity| entity.anim().is_some()));
    assert_eq!(world.playing_count(), playing.len());
    for entity in world.entities() {
        assert_eq!(world.find(entity.name()), Some(entity.id()));
        let children = ids_where(world, |child| child.parent() == Some(entity.id()));
        let mut listed = vec![0];
        entity.list_children(&mut listed);
        assert_eq!(listed, children);
        let base = entity
            .parent()
            .map_or([0.0; 3], |id| world.entity(id).unwrap().world_position());
        let expected = [0, 1, 2].map(|axis| base[axis] + entity.transform().position[axis]);
        if expected.iter().all(|value| value.is_finite()) {
            assert_eq!(entity.world_position(), expected);
        }
    }
}

fn failing(world: &World) -> [bool; 4] {
    let any = |offends: fn(f32) -> bool| {
        world
            .entities()
            .any(|e| e.world_position().into_iter().any(offends))
    };
    let tagged = |tag| world.entities().filter(move |entity| entity.has_tag(tag));
    let overlap = |a, b| tagged(a).any(|a| tagged(b).any(|b| meet(a, b)));
    [
        any(|x| !x.is_finite()),
        any(|x| !(-10.0..=10.0).contains(&x)),
        overlap("a", "b"),
        overlap("b", "b"),
    ]
}

fn checked_tick(world: &mut World, trace: &mut TraceWriter) -> (String, TickWork) {
    let (before, failed) = (overlaps(world), failing(world));
    world.begin_tick();
    let (before, failed) = play(world).map_or((before, failed), |excused| (excused, [false; 4]));
    let work = world.end_tick().unwrap();
    world.check_invariants(|_| Err(())).unwrap();

    let begun: Vec<_> = overlaps(world).difference(&before).copied().collect();
    assert_eq!(world.events().collisions(), begun);
    let fails = failing(world);
    let violated: Vec<_> = world
        .events()
        .violations()
        .iter()
        .map(|one| one.index)
        .collect();
    assert_eq!(
        violated,
        (0..4)
            .filter(|&i| fails[i] && !failed[i])
            .collect::<Vec<_>>()
    );
    check_derived(world);
    let line = trace.record(world, []).unwrap().to_owned();
    assert_eq!(TraceWriter::default().record(world, []).unwrap(), line);
    (line, work)
}

#[test]
fn random_play_agrees_with_brute_force_and_repeats_after_any_restore() {
    for seed in 0..12 {
        let new_world = || {
            World::new(WorldConfig {
                seed,
                ..config(INVARIANTS)
            })
        };
        let (mut world, mut trace) = (new_world(), TraceWriter::default());
        let (mut snapshots, mut ticks) = (Vec::new(), Vec::new());
        for _ in 0..80 {
            snapshots.push(world.snapshot());
            ticks.push(checked_tick(&mut world, &mut trace));
        }
        let rng = &mut Rng::new(seed);
        for _ in 0..20 {
            match rng.below(4).unwrap() {
                0 => world = new_world(),
                // Another history, left in the middle of a tick.
                1 => {
                    *world.rng() = Rng::new(rng.u64());
                    checked_tick(&mut world, &mut trace);
                    play(&mut world);
                }
                _ => {}
            }
            let from = rng.below(77).unwrap() as usize;
            world.restore(&snapshots[from]);
            for expected in &ticks[from..from + 3] {
                assert_eq!(
                    &checked_tick(&mut world, &mut trace),
                    expected,
                    "seed {seed}, from {from}"
                );
            }
        }
    }
}
