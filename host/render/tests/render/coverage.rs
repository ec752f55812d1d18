//! Which pixels a triangle covers.

use std::sync::Arc;

use proptest::prelude::*;
use vitrine_assets::Material;
use vitrine_render::{Frame, Instance, Mode, Picture, RenderError, RenderLimits, Renderer};

use crate::support::*;

const ONCE: u32 = 0xff1f_3b8f;

fn with(mut frame: Frame, positions: &[[f32; 3]]) -> Frame {
    frame.add(
        &mesh(positions),
        &Arc::new(unlit([1.0; 4])),
        [Instance::PLAIN],
    );
    frame
}

#[test]
fn a_centre_on_a_top_or_left_edge_is_inside() {
    let square = [
        [0.5, 0.5, 0.0],
        [2.5, 0.5, 0.0],
        [2.5, 2.5, 0.0],
        [0.5, 0.5, 0.0],
        [2.5, 2.5, 0.0],
        [0.5, 2.5, 0.0],
    ];
    assert_eq!(
        silhouette(&with(flat(4, 4), &square)),
        ["....", "##..", "##..", "...."]
    );
    assert_eq!(
        silhouette(&with(flat(4, 4), &square[..3])),
        ["....", "....", ".#..", "...."]
    );
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_exactly_once() {
    let cases = (
        1u32..200,
        1u32..100,
        2usize..14,
        any::<u64>(),
        any::<bool>(),
        any::<bool>(),
    );
    let property =
        |(width, height, cells, seed, in_depth, on_centres): (u32, u32, usize, u64, bool, bool)| {
            // A jittered grid that overhangs the frame, so that it is clipped on every side.
            let mut next = numbers(seed);
            let mut corner = |column: usize, row: usize| {
                let [x, y] = [column, row]
                    .map(|index| (index as f32 + 0.4 * next() - 0.2) / cells as f32 * 2.0 - 0.5);
                let [x, y] = [x * width as f32, y * height as f32];
                let snaps = on_centres && width.min(height) as usize > 8 * cells;
                let [x, y] = [x, y].map(|value| if snaps { value.floor() + 0.5 } else { value });
                let (distance, half) = (1.0 + 20.0 * next(), height as f32 / 2.0);
                match in_depth {
                    true => [
                        (x - width as f32 / 2.0) / half * distance,
                        (y / half - 1.0) * distance,
                        -distance,
                    ],
                    false => [x, y, 0.0],
                }
            };
            let grid: Vec<Vec<[f32; 3]>> = (0..=cells)
                .map(|row| (0..=cells).map(|column| corner(column, row)).collect())
                .collect();
            let cell = |index: usize| {
                let (row, column) = (index / cells, index % cells);
                [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]
                    .map(|(up, along)| grid[row + up][column + along])
            };
            let positions: Vec<[f32; 3]> = (0..cells * cells).flat_map(cell).collect();
            let frame = with(
                if in_depth {
                    deep(width, height)
                } else {
                    flat(width, height)
                },
                &positions,
            );
            let picture = render(&frame, Mode::Overdraw);
            prop_assert_eq!(
                picture.image.pixels.iter().position(|&pixel| pixel != ONCE),
                None
            );
            prop_assert_eq!(picture.stats.fragments, u64::from(width * height));
            Ok(())
        };
    proptest::test_runner::TestRunner::deterministic()
        .run(&cases, property)
        .unwrap();
}

#[test]
fn a_floor_through_the_near_plane_fills_the_lower_half_however_large() {
    for size in [1e3, 1e4, 1e5] {
        let floor = [
            [-size, -0.01, size],
            [size, -0.01, size],
            [0.0, -0.01, -size],
        ];
        let near_floor = floor.map(|[x, _, z]| [x, -1.0, z]);
        assert_eq!(
            silhouette(&with(deep(4, 4), &near_floor)),
            ["....", "....", "####", "####"],
            "{size}"
        );
        // So close under the eye, all of it that is in view lies before the near plane.
        assert_eq!(silhouette(&with(deep(4, 4), &floor)), ["...."; 4], "{size}");
    }
}

#[test]
fn wild_triangles_cost_no_more_than_the_frame_each() {
    let values = [
        0.0,
        0.1,
        -0.1,
        1.0,
        -1.0,
        -3.0,
        1e10,
        -1e10,
        1e-30,
        f32::MAX,
        f32::INFINITY,
        f32::NAN,
    ];
    let mut next = numbers(5);
    let positions: Vec<[f32; 3]> = (0..9000)
        .map(|_| [(); 3].map(|()| values[(next() * 12.0) as usize]))
        .collect();
    let stats = render(&with(deep(40, 30), &positions), Mode::Overdraw).stats;
    assert!(stats.clipped > 100 && stats.culled > 1000, "{stats:?}");
    assert!(
        stats.drawn <= 7 * 3000
            && stats.fragments <= stats.covered
            && stats.covered <= stats.drawn * 1200,
        "{stats:?}"
    );

    let line = [[0.0, 0.0, 0.0], [2.0, 2.0, 0.0], [4.0, 4.0, 0.0]];
    let stats = render(&with(flat(4, 4), &line), Mode::Color).stats;
    assert_eq!((stats.culled, stats.drawn, stats.covered), (1, 0, 0));
}

#[test]
fn backs_are_culled_and_a_mirror_keeps_the_front() {
    let shown = |matrix_x: f32, matrix_z: f32| {
        let mut frame = flat(2, 1);
        let matrix = [
            [matrix_x, 0.0, 0.0, 1.0],
            [0.0, 1.0, 0.0, 0.0],
            [0.0, 0.0, matrix_z, 0.0],
        ];
        frame.add(
            &quad([1.0, 1.0], 1.0),
            &Arc::new(Material::default()),
            [Instance {
                matrix,
                ..Instance::PLAIN
            }],
        );
        silhouette(&frame).concat()
    };
    assert_eq!(
        [shown(1.0, 1.0), shown(-1.0, 1.0), shown(-1.0, -1.0)],
        [".#", "#.", ".."]
    );
}

#[test]
fn a_frame_past_a_limit_is_refused_and_one_at_it_is_not() {
    let mut frame = flat(10, 10);
    frame.add(
        &quad([10.0, 10.0], 1.0),
        &Arc::new(Material::default()),
        [Instance::PLAIN; 3],
    );
    let under = |triangles, covered_pixels, frame: &Frame| {
        Renderer::new(1).render(
            frame,
            Mode::Color,
            &RenderLimits {
                triangles,
                covered_pixels,
                ..RenderLimits::default()
            },
            &mut Picture::new(false),
        )
    };
    assert_eq!(under(6, 600, &frame), Ok(()));
    assert_eq!(
        under(5, 600, &frame),
        Err(RenderError::Limit {
            name: "triangles",
            value: 5
        })
    );
    assert_eq!(
        under(6, 599, &frame),
        Err(RenderError::Limit {
            name: "covered_pixels",
            value: 599
        })
    );
    assert_eq!(under(6, 600, &flat(0, 10)), Err(RenderError::Size(0, 10)));
}

#[test]
fn a_footprint_counts_hidden_pixels_and_overlapping_parts_once() {
    let (mut frame, material) = (flat(100, 50), Arc::new(Material::default()));
    let entity = |id, instance| Instance { id, ..instance };
    frame.add(
        &quad([10.0, 10.0], 1.0),
        &material,
        [entity(1, at(60.0, 15.0, 0.0)), entity(2, at(0.0, 0.0, 0.0))],
    );
    frame.add(
        &quad([10.0, 10.0], 1.0),
        &material,
        [entity(1, at(65.0, 15.0, 0.0)), entity(3, at(5.0, 0.0, 1.0))],
    );
    let alone = Renderer::new(2)
        .footprints(&frame, &RenderLimits::default())
        .unwrap();
    assert_eq!(
        (alone[&1].pixels, alone[&1].bbox, alone[&2].pixels),
        (150, [60, 25, 75, 35], 100)
    );
    let seen = render(&frame, Mode::Color).seen();
    assert_eq!((seen[&2].pixels, seen[&2].bbox), (50, [0, 40, 5, 50]));
}
