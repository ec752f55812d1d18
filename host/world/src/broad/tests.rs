//! The cost of a search, counted in steps so that no clock is needed.

use glam::Vec3A;
use vitrine_format::Aabb;

use super::BroadPhase;
use crate::{Rng, bounds::Bounds};

/// Places a box, given its index, their number, and three random numbers from 0 to 1.
type Layout = fn(u32, f32, [f32; 3]) -> Aabb;

fn at(min: [f32; 3], size: [f32; 3]) -> Aabb {
    Aabb {
        min,
        max: [0, 1, 2].map(|axis| min[axis] + size[axis]),
    }
}

fn cloud(_: u32, count: f32, random: [f32; 3]) -> Aabb {
    at(random.map(|r| r * 3.0 * count.cbrt()), [1.0; 3])
}

fn filled(count: u32, layout: Layout, is_static: impl Fn(u32) -> bool) -> BroadPhase {
    let (mut broad, mut rng) = (BroadPhase::default(), Rng::new(1));
    broad.grow_to(count as usize);
    for slot in 0..count {
        let bounds = layout(slot, count as f32, [(); 3].map(|()| rng.f32()));
        broad.arrive(slot, is_static(slot), bounds.into());
    }
    broad.settle();
    broad
}

/// The contacts that a search finds, and the steps that it takes.
fn search(broad: &mut BroadPhase) -> (usize, usize) {
    let steps = |broad: &BroadPhase| {
        broad
            .forests
            .iter()
            .map(|forest| forest.steps)
            .sum::<usize>()
    };
    let before = steps(broad);
    let (contacts, _) = broad.find_contacts(1 << 30);
    (contacts, steps(broad) - before)
}

fn nudge(broad: &mut BroadPhase, slot: u32, by: Vec3A) {
    let Bounds { min, max } = *broad.bounds(slot);
    let (min, max) = (min + by, max + by);
    broad.shift(slot, Bounds { min, max });
}

/// The steps of a search after every box has jumped from one layout to a new place in another.
fn steps(from: Layout, to: Layout, count: u32) -> usize {
    let (mut broad, mut rng) = (filled(count, from, |_| false), Rng::new(2));
    for slot in 0..count {
        let bounds = to(slot, count as f32, [(); 3].map(|()| rng.f32()));
        broad.shift(slot, bounds.into());
    }
    search(&mut broad).1
}

#[test]
fn a_tree_that_its_boxes_have_spoilt_from_within_is_built_again() {
    let heap: Layout = |_, _, _| at([0.0; 3], [1e3; 3]);
    let (few, many) = (steps(heap, cloud, 3_000), steps(heap, cloud, 30_000));
    assert!(many <= 15 * few, "{few} steps, then {many}");
}

#[test]
fn a_box_on_a_straight_path_is_searched_for_only_now_and_then() {
    let mut broad = filled(1000, cloud, |_| false);
    let searches = (0..60).filter(|_| {
        (0..1000).for_each(|slot| nudge(&mut broad, slot, Vec3A::splat(1.0 / 64.0)));
        search(&mut broad).1 > 0
    });
    // Rounding may put a box on either side of the end of its reach.
    assert!((4..=15).contains(&searches.count()));
}

#[test]
fn a_crowd_of_near_misses_is_not_listed() {
    // Static slabs rise toward a layer of specks, and reach into it without touching it.
    let layout: Layout = |slot, _, r| match slot < 1000 {
        true => at([0.0; 3], [100.0; 3]),
        false => at([r[0] * 99.0, 110.0, r[2] * 99.0], [0.0; 3]),
    };
    let mut broad = filled(2000, layout, |slot| slot < 1000);
    for _ in 0..10 {
        (0..1000).for_each(|slot| nudge(&mut broad, slot, Vec3A::Y));
        assert_eq!(search(&mut broad).0, 0);
        assert_eq!(broad.pairs.len(), 0);
    }
    (0..1000).for_each(|slot| nudge(&mut broad, slot, Vec3A::Y));
    assert_eq!(search(&mut broad).0, 1000 * 1000);
}

#[test]
fn ten_times_the_boxes_take_at_most_fifteen_times_the_steps() {
    let layouts: [(&str, Layout); 9] = [
        ("cloud", cloud),
        ("line along x", |_, n, r| at([r[0] * n, 0.0, 0.0], [1.0; 3])),
        ("line along y", |_, n, r| at([0.0, r[0] * n, 0.0], [1.0; 3])),
        ("line along z", |_, n, r| at([0.0, 0.0, r[0] * n], [1.0; 3])),
        ("one as large as the world", |i, n, r| {
            if i == 7 {
                at([-1e3; 3], [2e3; 3])
            } else {
                cloud(i, n, r)
            }
        }),
        ("rods", |_, n, r| {
            at(
                [r[0] * 1e5, r[1] * n.sqrt() * 3.0, r[2] * n.sqrt() * 3.0],
                [1e5, 1.0, 1.0],
            )
        }),
        ("flat in three planes", |_, _, r| {
            at(
                [r[0] * 9.0, r[1] * 9.0, (r[2] * 3.0).floor()],
                [9.0, 9.0, 0.0],
            )
        }),
        ("flat on every axis", |i, _, r| {
            let flat = |axis: usize| axis == i as usize % 3;
            at(
                [0, 1, 2].map(|a| if flat(a) { 0.0 } else { r[a] }),
                [0, 1, 2].map(|a| if flat(a) { 0.0 } else { 9.0 }),
            )
        }),
        ("some far or not finite", |i, n, r| match i % 50 {
            0 => at([f32::NAN; 3], [1.0; 3]),
            1 => at([f32::INFINITY, r[1], r[2]], [1.0; 3]),
            2 => at([(r[0] * 127.0).exp2() + 1e3, r[1], r[2]], [1.0; 3]),
            _ => cloud(i, n, r),
        }),
    ];
    for (name, layout) in layouts {
        let (few, many) = (
            steps(layout, layout, 10_000),
            steps(layout, layout, 100_000),
        );
        assert!(many <= 15 * few + 1000, "{name}: {few} steps, then {many}");
    }
}
