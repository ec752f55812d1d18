//! The outdoor features, from the SDK to the frame.

use vitrine_host::{Input, Shot, Snapshot, Studio};
use vitrine_render::{Draw, Haze, Lamp};

use crate::support::{picture, sample, start};

#[test]
fn distance_picks_levels_and_impostors_and_stats_count_them() {
    let (mut run, mut studio) = (start(&sample("testbed"), "outdoors"), Studio::new(1));
    let frame = studio.compose(&mut run, &Shot::new(64, 64)).unwrap();
    let shape = |draw: &Draw| (draw.mesh.indices.len() / 3, draw.instances.len());
    let shapes: Vec<_> = frame.draws.iter().map(shape).collect();
    assert_eq!(shapes, [(64, 1), (12, 2), (20, 1), (2, 2)]);
    let leaf = &frame.draws[2].material;
    assert_eq!(
        [leaf.metallic, leaf.roughness, leaf.emission],
        [0.25, 0.75, 0.5]
    );
    assert_eq!(run.take_log().last().unwrap().message, "4 6 1");
}

#[test]
fn effects_reach_the_frame_and_presets_drop_the_haze() {
    let (mut run, mut studio) = (start(&sample("testbed"), "outdoors"), Studio::new(1));
    run.step(&Input::default()).unwrap();
    let mut shot = Shot::new(64, 64);
    let frame = studio.compose(&mut run, &shot).unwrap();
    let effects = frame.effects.clone();
    let haze = Haze {
        color: [1.0; 3],
        start: 45.0,
        end: 200.0,
        density: 0.01,
        height: 0.8,
        falloff: 0.4,
    };
    assert_eq!(
        (effects.haze, effects.shadow_distance),
        (Some(haze), Some(30.0))
    );
    assert_eq!(
        (effects.sky.unwrap().altitude, effects.post.unwrap().bloom),
        (20.0, 0.15)
    );
    let spot =
        Lamp::point([0.0; 3], [1.0; 3], 10.0).aimed([0.0, -1.0, 0.0], 0.0, 45f32.to_radians());
    assert_eq!(
        effects.lamps,
        [Lamp::point([1.0, 0.0, 0.0], [4.0, 2.0, 1.0], 12.0), spot]
    );
    // The two debug texts in front, each after its shadow.
    let corners = frame.overlay.mesh().positions.iter().step_by(4);
    let corners: Vec<_> = corners.map(|&[x, y, _]| [x, y]).collect();
    assert_eq!(corners, [[11.0; 2], [10.0; 2], [49.0; 2], [48.0; 2]]);

    shot.camera = "iso";
    let far_off = &studio.compose(&mut run, &shot).unwrap().effects;
    assert_eq!((far_off.haze, far_off.sky), (None, effects.sky));
}

#[test]
fn a_snapshot_file_holds_a_baked_impostor() {
    let game = sample("testbed");
    let (mut run, mut other) = (start(&game, "outdoors"), start(&game, "tour"));
    run.step(&Input::default()).unwrap();
    let file = run.snapshot().unwrap().to_bytes();
    other
        .restore(&Snapshot::from_bytes(&file, &game).unwrap())
        .unwrap();
    assert_eq!(picture(&mut other), picture(&mut run));
}
