//! Culling, levels of detail, the drawing order and batching.

use std::sync::Arc;

use vitrine_assets::{Alpha, Level, Material, Model, Part};
use vitrine_format::{Aabb, Projection};
use vitrine_render::{Frame, Placed, Queue, SceneCounts, preset};

use crate::support::*;

fn square(side: f32) -> Model {
    let mesh = quad([side, side], 1.0);
    Model {
        bounds: mesh.bounds,
        parts: vec![Part {
            mesh,
            material: None,
        }],
        levels: vec![],
        draw_distance: None,
        rig: None,
    }
}

/// Queues a model at each place, with a material and a layer. Ids count from 1.
fn queue(
    mut frame: Frame,
    model: &Model,
    things: &[([f32; 3], &Arc<Material>, i32)],
    unbatched: bool,
) -> (Frame, SceneCounts) {
    let mut queue = Queue::default();
    queue.unbatched = unbatched;
    for (id, &([x, y, z], material, layer)) in (1..).zip(things) {
        let placed = Placed {
            model,
            material: Some(material),
            matrix: at(x, y, z).matrix,
            tint: [1.0; 4],
            cell: None,
            layer,
            id,
        };
        queue.add(&frame.view, &placed);
    }
    queue.finish(&mut frame);
    (frame, queue.counts)
}

fn draws(frame: &Frame) -> Vec<Vec<u32>> {
    frame
        .draws
        .iter()
        .map(|draw| {
            frame.instances[draw.instances.clone()]
                .iter()
                .map(|it| it.id)
                .collect()
        })
        .collect()
}

fn materials() -> [Arc<Material>; 4] {
    let blended = |color| Material {
        alpha: Alpha::Blend,
        ..unlit(color)
    };
    [
        unlit([1.0, 0.0, 0.0, 1.0]),
        unlit([0.0, 1.0, 0.0, 1.0]),
        blended([0.0, 0.0, 1.0, 0.5]),
        Material {
            alpha: Alpha::Add,
            ..unlit([1.0, 1.0, 0.0, 0.5])
        },
    ]
    .map(Arc::new)
}

#[test]
fn layers_come_first_then_opaque_batches_then_blended_from_far_to_near() {
    let [red, green, glass, haze] = &materials();
    let depth = |z: f32| [0.0, 0.0, -z];
    let things = [
        (depth(2.0), glass, 0),
        (depth(3.0), red, 0),
        (depth(9.0), glass, 0),
        (depth(4.0), green, 0),
        (depth(5.0), haze, 0),
        (depth(6.0), red, 0),
        (depth(7.0), haze, -1),
        (depth(-7.0), red, 0),
    ];
    let (frame, counts) = queue(deep(8, 8), &square(1.0), &things, false);
    assert_eq!(draws(&frame), [&[7][..], &[2, 6], &[4], &[3], &[5], &[1]]);
    assert_eq!((counts.entities, counts.culled), (8, 1));
}

#[test]
fn batching_sprites_never_changes_the_picture() {
    let (materials, mut next) = (materials(), numbers(3));
    let mut saved = 0;
    for _ in 0..40 {
        let mut whole = |most: f32| (next() * most).floor();
        let mut thing = |_| {
            (
                [whole(120.0), whole(120.0), whole(2.0)],
                &materials[whole(4.0) as usize],
                whole(2.0) as i32,
            )
        };
        let things: Vec<_> = (0..80).map(&mut thing).collect();
        let [batched, single] = [false, true]
            .map(|unbatched| queue(flat(128, 128), &square(16.0), &things, unbatched).0);
        assert_eq!(single.draws.len(), 80);
        assert!(pixels(&batched) == pixels(&single));
        saved += 80 - batched.draws.len();
    }
    assert!(saved > 40 * 40, "only {saved} draws were saved");
}

#[test]
fn the_first_drawn_wins_a_tie() {
    let [red, green, ..] = &materials();
    let winner = |layer| {
        pixels(
            &queue(
                flat(1, 1),
                &square(1.0),
                &[([0.0; 3], red, 0), ([0.0; 3], green, layer)],
                false,
            )
            .0,
        )[0]
    };
    assert_eq!([winner(0), winner(-1)], [0xffff_0000, 0xff00_ff00]);
}

#[test]
fn distance_picks_the_level_scaled_by_the_field_of_view() {
    let [red, ..] = &materials();
    let levels = vec![Level {
        distance: 10.0,
        parts: square(0.5).parts,
    }];
    let model = Model {
        levels,
        draw_distance: Some(20.0),
        ..square(1.0)
    };
    // With a field of 90°, a metre counts as √3.
    let counts = |z: f32| queue(deep(8, 8), &model, &[([-0.5, -0.5, -z], red, 0)], false).1;
    assert_eq!(
        [5.7, 5.8, 11.5, 11.6].map(|z| (counts(z).reduced, counts(z).distant)),
        [(0, 0), (1, 0), (1, 0), (0, 1)]
    );
}

#[test]
fn presets_frame_the_box() {
    // Its centre is (1, 2, 2), and half its diagonal is 3.
    let bounds = Aabb {
        min: [0.0; 3],
        max: [2.0, 4.0, 4.0],
    };
    for (name, position, size) in [
        ("top", [1.0, 8.0, 2.0], 4.4),
        ("front", [1.0, 2.0, 8.0], 4.4),
        ("back", [1.0, 2.0, -4.0], 4.4),
        ("left", [-5.0, 2.0, 2.0], 8.8),
        ("right", [7.0, 2.0, 2.0], 8.8),
    ] {
        let camera = preset(name, &bounds, 0.5).unwrap();
        assert_eq!(
            (camera.position, camera.projection, camera.far),
            (position, Projection::Orthographic { size }, 12.0)
        );
    }
    // D is 3.15 / sin 20° = 9.21.
    for (name, expected) in [
        ("iso", [6.317, 7.317, 7.317]),
        ("orbit:90", [9.347, 5.892, 2.0]),
    ] {
        let camera = preset(name, &bounds, 1.5).unwrap();
        assert!(
            (0..3).all(|axis| (camera.position[axis] - expected[axis]).abs() < 0.001),
            "{camera:?}"
        );
        assert!((camera.near - 4.71).abs() < 0.001 && (camera.far - 13.71).abs() < 0.001);
    }
    assert!(
        ["side", "orbit:", "orbit:NaN"]
            .iter()
            .all(|name| preset(name, &bounds, 1.0).is_none())
    );
}

#[test]
fn a_crowd_of_small_sprites_is_batched_without_changing_the_picture() {
    let (materials, mut next) = (materials(), numbers(5));
    for (side, count, step) in [
        (1.0, 3000, 0.25),
        (2.5, 1500, 0.1),
        (3.0, 900, 1.0),
        (0.3, 3000, 0.05),
    ] {
        let mut place = |most: f32| (next() * most / step).floor() * step;
        let mut thing = |_| {
            let at = [place(75.0) - 2.0, place(51.0) - 2.0, 0.0];
            (at, &materials[place(400.0) as usize % 4], 0)
        };
        let things: Vec<_> = (0..count).map(&mut thing).collect();
        let [batched, single] =
            [false, true].map(|unbatched| queue(flat(71, 47), &square(side), &things, unbatched).0);
        assert!(pixels(&batched) == pixels(&single), "side {side}");
        assert!(batched.draws.len() * 10 < single.draws.len());
    }
}

#[test]
fn tiles_that_only_touch_take_one_draw_for_each_material() {
    let materials = materials();
    let tile = |at: usize| {
        let place = [(at % 64 * 2) as f32, (at / 64 * 2) as f32, 0.0];
        (place, &materials[(at + at / 5) % 4], 0)
    };
    let things: Vec<_> = (0..64 * 64).map(tile).collect();
    let (frame, _) = queue(flat(128, 128), &square(2.0), &things, false);
    assert_eq!((frame.draws.len(), frame.instances.len()), (4, 64 * 64));
}
