//! The cost of a search, counted in steps so that no clock is needed.

use vitrine_format::Aabb;

use super::BroadPhase;
use crate::Rng;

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

/// The steps of a search after every box has jumped to a new place, which spoils a refitted tree.
fn steps(layout: Layout, count: u32) -> usize {
    let (mut broad, mut rng) = (BroadPhase::default(), Rng::new(1));
    for _ in 0..2 {
        for slot in 0..count {
            let bounds = layout(slot, count as f32, [(); 3].map(|()| rng.f32()));
            broad.forest(false).stage(slot, Some(bounds));
        }
        broad.find_contacts(usize::MAX);
    }
    broad.best_steps + broad.wasted_steps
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
        let (few, many) = (steps(layout, 10_000), steps(layout, 100_000));
        assert!(many <= 15 * few + 1000, "{name}: {few} steps, then {many}");
    }
}
