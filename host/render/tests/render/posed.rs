//! Skinned and morphed meshes.

use vitrine_render::{
    Frame, Mode, Picture, Queue, RenderError, RenderLimits, Renderer, VectorPath,
};

use crate::rigs::{self, crowd, differing, placed, pose, strip, tubes};
use crate::support::*;

#[test]
fn vertices_go_where_their_targets_and_joints_take_them() {
    rigs::vertices_go_where_their_targets_and_joints_take_them(&mut pixels);
}

#[test]
fn a_posed_frame_is_that_of_meshes_deformed_beforehand() {
    rigs::a_posed_frame_is_that_of_meshes_deformed_beforehand(&mut pixels);
}

#[test]
fn every_mode_and_buffer_follows_the_pose_on_every_path() {
    let model = tubes(5);
    let posed = crowd(&model, [192, 128], false);
    let baked = crowd(&model, [192, 128], true);
    let limits = RenderLimits::default();
    let mut plain = Renderer::new(3);
    plain.path = VectorPath::Plain;
    for (name, mode) in Mode::ALL {
        let found = render(&posed, mode);
        let expected = render(&baked, mode);
        let wrong = differing(&found.image.pixels, &expected.image.pixels, 2)
            + differing(&found.ids, &expected.ids, 0)
            + differing(&found.normals, &expected.normals, 2);
        assert!(wrong <= 30, "{name}: {wrong} pixels differ");

        let mut again = Picture::new(true);
        plain.render(&posed, mode, &limits, &mut again).unwrap();
        assert_eq!(
            (again.hash(), again.depth, again.normals),
            (found.hash(), found.depth, found.normals)
        );
    }

    let [found, expected] = [&posed, &baked].map(|it| plain.footprints(it, &limits).unwrap());
    assert!(found.keys().eq(&[1, 2, 3]), "{found:?}");
    for (found, expected) in found.values().zip(expected.values()) {
        assert!(
            found.pixels.abs_diff(expected.pixels) <= 3,
            "{found:?} {expected:?}"
        );
    }
}

/// The strip, which at rest lies just left of the view.
fn beside_the_view(seconds: f32) -> (Queue, Frame) {
    let model = strip();
    let frame = flat(8, 4);
    let mut queue = Queue::default();
    queue.begin(0, 60.0);
    let placed = placed(&model, at(-4.0, 0.0, 0.0).matrix, 1);
    queue.add_posed(&frame.view, &placed, &pose(&model, 0, seconds));
    (queue, frame)
}

#[test]
fn culling_follows_the_pose() {
    assert_eq!(beside_the_view(0.0).0.counts.culled, 1);
    let (mut queue, mut frame) = beside_the_view(1.0);
    assert_eq!(
        (queue.counts.culled, queue.count(&mut frame).instances),
        (0, 1)
    );
    queue.finish(&mut frame);
    assert_eq!(
        silhouette(&frame),
        ["........", "#######.", "#######.", "#######."]
    );
}

#[test]
fn what_is_out_of_view_casts_its_pose_s_shadow() {
    let model = tubes(1);
    let [early, late, baked] =
        [(0.0, false), (1.0, false), (1.0, true)].map(|(seconds, is_baked)| {
            let pose = pose(&model, 0, seconds);
            pixels(&rigs::stage([96, 64], [0.0, 3.0, 8.0], |queue, frame| {
                let matrix = at(-9.0, 9.0, 5.0).matrix;
                if is_baked {
                    queue.add(&frame.view, &placed(&rigs::baked(&pose), matrix, 1));
                } else {
                    queue.add_posed(&frame.view, &placed(&model, matrix, 1), &pose);
                }
                assert_eq!(queue.counts.culled, 1);
            }))
        });
    assert!(differing(&early, &late, 2) > 50);
    assert!(differing(&baked, &late, 2) <= 3);
}

#[test]
fn deforming_counts_toward_the_limits() {
    let (mut queue, mut frame) = beside_the_view(1.0);
    // Two triangles; a quarter of them for the set and for the morph; two joints and a target.
    assert_eq!(queue.triangles(), 2 + 1 + 3);
    // What any mesh and material take; the pose twice, two joints and a morph.
    assert_eq!(queue.held_bytes(), 328 + 384 + 2 * 80 + 2 * 144 + 32);
    queue.finish(&mut frame);
    let mut renderer = Renderer::new(1);
    for (triangles, expected) in [
        (3, Ok(())),
        (
            2,
            Err(RenderError::Limit {
                name: "triangles",
                value: 2,
            }),
        ),
    ] {
        let limits = RenderLimits {
            triangles,
            ..RenderLimits::default()
        };
        let mut picture = Picture::new(false);
        assert_eq!(
            renderer.render(&frame, Mode::Color, &limits, &mut picture),
            expected
        );
        assert_eq!(renderer.admit(&frame, &limits), expected);
    }
}

#[test]
fn a_gpu_is_not_given_a_flood_that_is_small_only_at_rest() {
    let model = strip();
    let mut frame = flat(4000, 4000);
    let mut queue = Queue::default();
    queue.begin(0, 60.0);
    let placed = placed(&model, at(0.0, 0.0, 0.0).matrix, 1);
    let pose = pose(&model, 0, 1.0);
    (0..200).for_each(|_| queue.add_posed(&frame.view, &placed, &pose));
    queue.finish(&mut frame);
    // Each triangle's rectangle has 21 pixels, and at rest a loose bound on it would be 12.
    let limits = RenderLimits {
        covered_pixels: 400,
        ..RenderLimits::default()
    };
    assert!(Renderer::new(1).admit(&frame, &limits).is_err());
}

#[test]
fn parts_share_their_joints_and_a_steady_frame_allocates_nothing() {
    let model = tubes(2);
    let pose = pose(&model, 0, 0.5);
    let mut frame = deep(16, 16);
    let mut queue = Queue::default();
    let mut renderer = Renderer::new(1);
    let mut picture = Picture::new(false);
    let mut draw = || {
        frame.clear_draws();
        queue.begin(0, 60.0);
        for id in 1..=4 {
            queue.add_posed(
                &frame.view,
                &placed(&model, at(0.0, -1.0, -3.0).matrix, id),
                &pose,
            );
        }
        queue.finish(&mut frame);
        assert_eq!((frame.draws.len(), frame.poses.joints.len()), (5, 4 * 9));
        renderer
            .render(&frame, Mode::Color, &RenderLimits::default(), &mut picture)
            .unwrap();
    };
    draw();
    assert_eq!(allocation_counter::measure(&mut draw).count_total, 0);
}
