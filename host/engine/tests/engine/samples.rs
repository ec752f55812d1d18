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
