//! What a trace does not show: the camera, the title, and the two ways across the boundary.

use vitrine_host::format::Button;
use vitrine_host::{Input, Start};

use crate::support::*;

#[test]
fn the_craft_keeps_its_place_in_view_space() {
    let mut run = start(&sample("lane-runner"), "no-crashes");
    for _ in 0..60 {
        run.step(&holding(Button::Right)).unwrap();
        let (world, camera) = (run.world(), run.world().camera());
        let craft = world
            .entity(world.find("craft").unwrap())
            .unwrap()
            .world_position();
        let from_eye = |point: [f32; 3]| [0, 1, 2].map(|axis| point[axis] - camera.position[axis]);
        let ([x, y, z], [sideways, down, ahead]) = (from_eye(craft), from_eye(camera.look_at));
        assert_eq!(sideways, 0.0);
        let (sin, cos) = (down / down.hypot(ahead), -ahead / down.hypot(ahead));
        let seen = [x, y * cos + z * sin, z * cos - y * sin];
        let expected = [0.4 * craft[0], -0.986, -6.247];
        assert!(
            (0..3).all(|axis| (seen[axis] - expected[axis]).abs() < 0.001),
            "{seen:?}"
        );
    }
}

#[test]
fn the_title_tells_how_to_fly_again_and_cancel_quits() {
    let mut run = start(&sample("lane-runner"), "main");
    assert_eq!(run.title(), "Lane runner - score 0");
    for _ in 0..91 {
        run.step(&Input::default()).unwrap();
    }
    assert!(run.title().contains("fly again") && !run.wants_to_quit());
    let mut cancel = Input::default();
    cancel.players[0].pressed = Button::Cancel.bit();
    run.step(&cancel).unwrap();
    assert!(run.wants_to_quit());
}

#[test]
fn the_mirror_and_the_plain_setters_give_one_trace() {
    let game = sample("testbed");
    let [mut mirrored, mut plain] = [false, true].map(|plain| {
        let saves = [(
            "swarm".into(),
            format!(r#"{{"count": 50, "plain": {plain}}}"#),
        )]
        .into();
        game.start(&Start {
            scene: "swarm".into(),
            saves,
            ..game.default_start()
        })
        .unwrap()
    });
    let mut collisions = 0;
    for _ in 0..40 {
        mirrored.step(&Input::default()).unwrap();
        plain.step(&Input::default()).unwrap();
        assert_eq!(line(&mut mirrored), line(&mut plain));
        collisions += plain.world().events().collisions().len();
    }
    assert!(collisions > 0);
    assert_ne!(plain.fuel_used(), mirrored.fuel_used());
}

#[test]
fn the_lane_runner_is_always_one_draw_of_at_most_88_instances() {
    let (mut run, mut studio) = (
        start(&sample("lane-runner"), "no-crashes"),
        vitrine_host::Studio::new(1),
    );
    let mut most = 0;
    for _ in 0..5000 {
        run.step(&Input::default()).unwrap();
        let frame = studio
            .compose(&mut run, &vitrine_host::Shot::new(640, 480))
            .unwrap();
        assert_eq!(frame.draws.len(), 1);
        most = most.max(frame.instances.len());
    }
    // With all twenty score marks showing, only what is behind the camera is missing.
    assert!((80..=88).contains(&most), "{most}");
}

#[test]
fn a_steady_tick_and_frame_allocate_nothing_on_the_host() {
    let game = sample("testbed");
    let saves = [("swarm".into(), r#"{"count": 200}"#.into())].into();
    let mut run = game
        .start(&Start {
            scene: "swarm".into(),
            saves,
            ..game.default_start()
        })
        .unwrap();
    let mut studio = vitrine_host::Studio::new(1);
    let mut shoot = |run: &mut vitrine_host::Run| {
        studio.shoot(run, &vitrine_host::Shot::new(64, 48)).unwrap();
    };
    for _ in 0..200 {
        run.step(&Input::default()).unwrap();
        shoot(&mut run);
    }
    let steady = allocation_counter::measure(|| {
        run.step(&Input::default()).unwrap();
        shoot(&mut run);
    });
    assert_eq!(steady.count_total, 0);
}

#[test]
fn answering_with_strings_and_lists_allocates_nothing_on_the_host() {
    let mut run = start(&sample("testbed"), "questions");
    let mut play = || (0..3).for_each(|_| run.step(&Input::default()).unwrap());
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn the_samples_steady_ticks_and_frames_allocate_nothing_on_the_host() {
    for name in ["coins", "draw-cost", "duel", "lane-runner", "valley"] {
        let game = sample(name);
        let mut run = game.start(&game.default_start()).unwrap();
        let mut studio = vitrine_host::Studio::new(1);
        let shot = vitrine_host::Shot::new(64, 40);
        // A buffer may still grow now and then, so the quietest of the last few counts.
        let counts = (0..12).map(|_| {
            let counted = allocation_counter::measure(|| {
                run.step(&Input::default()).unwrap();
                studio.shoot(&mut run, &shot).unwrap();
            });
            counted.count_total
        });
        assert_eq!(counts.skip(6).min(), Some(0), "{name}");
    }
}
