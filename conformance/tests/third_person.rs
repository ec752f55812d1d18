//! What no trace shows of lights, placed sounds, rays and the chasing camera: commands, fuel and
//! frames.

use serde_json::{Value, json};
use vitrine_host::{
    Game, Input, Options, Run, Shot, Snapshot, SoundCommand, SoundSettings, Studio,
};

/// A game of 10 ticks a second, whose camera looks along −Z from z = 10. Each of `ticks` is the
/// code of one tick, from the first on.
fn game(entities: &Value, ticks: &[&str]) -> Game {
    let camera = json!({"position": [0, 0, 10], "look_at": [0, 0, 0], "fov_deg": 90});
    let files = json!({
        "vitrine.json": {"vitrine": "project/1", "name": "case", "tick_rate": 10, "resolution": [8, 8]},
        "assets/scenes/main.scene.json": {"vitrine": "scene/1", "camera": camera, "entities": entities},
        "assets/particles/jet.particles.json": {"vitrine": "particles/1", "space": "3d", "count": 9, "speed": 9, "spread": 30},
        "assets/materials/grass.mat.json": {"vitrine": "material/1"},
        "assets/worlds/field.world.json": {
            "vitrine": "world/1", "camera": camera, "shadows": {"distance": 7},
            "entities": [{"name": "hero", "kind": "static"}],
            "biomes": [{"name": "field", "ground": "grass"}],
        },
        "assets/models/ball.model.json": {"vitrine": "model/1", "parts": [{"shape": "sphere", "radius": 1}]},
    });
    let tick =
        |(code, tick)| format!("(if (i64.eq (call $run.tick) (i64.const {tick})) (then {code}))");
    let source = format!(
        "(func $game.update {})",
        ticks.iter().zip(1..).map(tick).collect::<String>()
    );
    let file = vitrine_conformance::game(json!({"files": files}), &source).unwrap();
    Game::load(&file, &Options::default()).unwrap()
}

fn start(game: &Game) -> Run {
    game.start(&game.default_start()).unwrap()
}

fn floats<const N: usize>(values: [f32; N]) -> String {
    values.map(|value| format!("(f32.const {value})")).join(" ")
}

fn move_to(id: u32, to: [f32; 3]) -> String {
    format!("(call $scene.set-position (i32.const {id}) {})", floats(to))
}

fn step(run: &mut Run) -> &mut Run {
    run.step(&Input::default()).unwrap();
    run
}

fn through_a_file(run: &mut Run) -> Run {
    let file = run.snapshot().unwrap().to_bytes();
    let game = run.game();
    game.resume(&Snapshot::from_bytes(&file, game).unwrap())
        .unwrap()
}

/// Plays on an entity at a volume of 2, fading from 5 units away to 25.
fn play_on(id: u32, loops: bool) -> String {
    format!(
        r#"(drop (call $sound.play-at (str "hum") {} (i32.const {id}) {} (i32.const {})))"#,
        floats([2.0, 1.0]),
        floats([0.0, 0.0, 0.0, 5.0, 25.0]),
        u32::from(loops)
    )
}

/// Checks every volume and pan that the last tick gives a player, of which there must be one.
#[track_caller]
fn assert_heard(run: &Run, volume: f32, pan: f32) {
    let mut settings = SoundSettings {
        volume,
        pan,
        pitch: 1.0,
    };
    assert!(!run.sounds().is_empty());
    for command in run.sounds() {
        settings = match command {
            SoundCommand::Play(voice) | SoundCommand::Loop(voice) => voice.settings,
            SoundCommand::Change(_, change) => settings.with(*change),
            other => panic!("{other:?}"),
        };
        let error = (settings.volume - volume).abs() + (settings.pan - pan).abs();
        assert!(error < 1e-5, "{:?}", run.sounds());
    }
}

/// Entity 1 is 10 from the camera, of which 6 are to the right. Entity 2 is 3 to its right.
fn speakers() -> Value {
    json!([
        {"name": "source", "kind": "static", "position": [6, 0, 2]},
        {"name": "hero", "kind": "static", "position": [9, 0, 2]},
    ])
}

#[test]
fn a_placed_loop_follows_its_entity_its_volume_and_the_listener() {
    let ticks = [
        &*play_on(1, true),
        "(call $sound.fade (i64.const 1) (f32.const 0) (f32.const 0.2) (i32.const 0))",
        "(call $sound.set-volume (i64.const 1) (f32.const 4)) (call $sound.set-pan (i64.const 1) (f32.const -1))",
        "(call $sound.set-listener (i32.const 2))",
        &move_to(1, [9.0, 0.0, -23.0]),
        r#"(call $scene.load (str "main") (i32.const 16))"#,
    ];
    let mut run = start(&game(&speakers(), &ticks));
    // (5 / 10) · (25 − 10) / (25 − 5) of the volume.
    assert_heard(step(&mut run), 0.75, 0.6);
    assert_heard(step(&mut run), 0.375, 0.6);
    assert_heard(step(&mut run), 1.5, 0.6);
    assert_heard(step(&mut run), 4.0, -0.6);
    let mut run = through_a_file(&mut run);
    assert_eq!(run.loops()[0].settings.pan, -0.6);
    assert_heard(step(&mut run), 0.0, 0.0);
    assert!(matches!(step(&mut run).sounds(), [SoundCommand::Stop(_)]));
    assert_eq!(run.loops(), []);
}

#[test]
fn a_sound_that_plays_once_outlives_its_entity_and_is_then_forgotten() {
    let despawn = "(call $scene.despawn (i32.const 1) (i32.const 16))";
    let first = move_to(1, [-6.0, 0.0, 2.0]) + &play_on(1, false) + despawn;
    let mut run = start(&game(&speakers(), &[&first]));
    assert_heard(step(&mut run), 0.75, -0.6);
    let mut run = through_a_file(&mut run);
    for _ in 0..300 {
        assert_heard(step(&mut run), 0.75, -0.6);
    }
    assert_eq!(step(&mut run).sounds(), []);

    let leaving = play_on(1, false) + r#"(call $scene.load (str "main") (i32.const 16))"#;
    assert_heard(step(&mut start(&game(&speakers(), &[&leaving]))), 0.75, 0.6);
}

#[test]
fn only_the_latest_sounds_that_play_once_are_followed() {
    let first = play_on(1, true) + &play_on(1, false).repeat(70);
    let mut run = start(&game(&speakers(), &[&first]));
    assert_heard(step(&mut run), 0.75, 0.6);
    let voice = |command: &SoundCommand| match command {
        SoundCommand::Change(voice, _) => voice.0,
        other => panic!("{other:?}"),
    };
    let followed: Vec<_> = step(&mut run)
        .sounds()
        .iter()
        .step_by(2)
        .map(voice)
        .collect();
    assert_eq!(followed, [1].into_iter().chain(8..=71).collect::<Vec<_>>());
}

#[test]
fn a_ray_costs_the_same_once_its_mesh_has_a_tree() {
    let cast = format!(
        "(call $rays.cast {} (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 16))",
        floats([0.1, 0.2, 5.0, 0.0, 0.0, -1.0, 9.0])
    );
    let game = game(
        &json!([{"name": "ball", "kind": "static", "model": "ball"}]),
        &[&cast],
    );
    let fuel = || step(&mut start(&game)).fuel_used();
    assert_eq!(fuel(), fuel());
}

/// The eye of a frame that lies a share of the way into the next tick.
fn eye_between(run: &mut Run, share: f32) -> [f32; 3] {
    let mut studio = Studio::new(1);
    studio.remember(run);
    let mut shot = Shot::new(8, 8);
    shot.between = share;
    studio
        .compose(step(run), &shot)
        .unwrap()
        .view
        .camera
        .position
}

fn chase() -> String {
    let settings = floats([6.0, 0.0, 0.0, 0.0, -30.0, 75.0]);
    format!("(call $feel.chase (i32.const 1) {settings} (i32.const 0) (i32.const 0))")
}

/// What the camera keeps from a wall: 1.25 · 0.1 · √3.
const ROOM: f32 = 0.216_506;

fn hero_and_wall(position: [f32; 3], yaw: f32) -> Value {
    json!([
        {"name": "hero", "kind": "static"},
        {"name": "wall", "kind": "static", "model": "vitrine:quad", "scale": [4, 4, 1],
         "position": position, "rotation_deg": [0, yaw, 0]},
    ])
}

#[test]
fn between_ticks_a_chasing_camera_comes_in_at_once_and_still_glides() {
    let ticks = [
        &*chase(),
        &move_to(2, [0.0, 0.0, 0.5]),
        &move_to(1, [1.0, 0.0, 0.0]),
        &(move_to(1, [0.0; 3]) + "(call $scene.set-paused (i32.const 1))"),
    ];
    let mut run = start(&game(&hero_and_wall([0.0, 0.0, 9.0], 0.0), &ticks));
    assert_eq!(step(&mut run).world().camera().position, [0.0, 0.0, 6.0]);
    assert!((eye_between(&mut run, 0.25)[2] - (0.5 - ROOM)).abs() < 1e-4);
    assert_eq!(eye_between(&mut run, 0.25)[0], 0.25);
    assert_eq!(eye_between(&mut run, 0.25)[0], 1.0);
}

#[test]
fn a_wall_that_only_the_near_plane_would_cut_brings_the_camera_in() {
    let depth = |edge: f32| {
        let game = game(&hero_and_wall([edge + 2.0, 0.0, 3.0], 0.0), &[&chase()]);
        step(&mut start(&game)).world().camera().position[2]
    };
    assert!((depth(0.1) - (3.0 - ROOM)).abs() < 1e-4);
    assert_eq!(depth(0.3), 6.0);
}

#[test]
fn a_hero_whose_back_is_to_a_wall_is_not_drawn_from_inside() {
    let drawn = |wall: f32| {
        let mut entities = hero_and_wall([0.0, 0.0, wall], 0.0);
        entities[0]["model"] = "ball".into();
        let hat = json!({"name": "hat", "kind": "static", "model": "ball", "parent": "hero"});
        entities.as_array_mut().unwrap().push(hat);
        let mut run = start(&game(&entities, &[&chase()]));
        let mut studio = Studio::new(1);
        let frame = studio.compose(step(&mut run), &Shot::new(8, 8)).unwrap();
        frame.instances.iter().filter(|it| it.id != 2).count()
    };
    assert_eq!([1.1 + ROOM, 0.9 + ROOM].map(drawn), [2, 0]);
}

#[test]
fn a_wall_at_the_heros_side_that_the_camera_turns_from_is_not_in_the_way() {
    let aim = format!("(call $feel.aim {})", floats([-10.0, 0.0, 6.0]));
    let game = game(&hero_and_wall([0.1, 0.0, 0.0], 90.0), &[&(chase() + &aim)]);
    let [x, _, z] = step(&mut start(&game)).world().camera().position;
    assert!((x.hypot(z) - 6.0).abs() < 1e-4, "{x} {z}");
}

#[test]
fn a_shake_does_not_take_a_chasing_camera_through_a_wall() {
    let first = chase() + "(call $feel.shake (f32.const 1.5) (f32.const 60))";
    let mut run = start(&game(&hero_and_wall([0.5, 0.0, 6.0], 90.0), &[&first]));
    let across: Vec<_> = (0..40).map(|_| eye_between(&mut run, 1.0)[0]).collect();
    assert!(across.iter().all(|&x| x < 0.5), "{across:?}");
    assert!(across.iter().any(|&x| x < -1.0), "{across:?}");
}

#[test]
fn a_frame_has_the_nearest_lights_and_a_file_keeps_them_and_a_sprays_direction() {
    let lamp = |number: u8| {
        let light = json!({"type": "spot", "color": "#ff8000", "direction": [1, 2, 3], "inner_deg": number % 50});
        json!({"name": format!("lamp{number}"), "position": [0, 0, f32::from(number) - 70.0], "light": light})
    };
    let emit = format!(
        r#"(drop (call $feel.emit-toward (str "jet") {}))"#,
        floats([0.0, 0.0, 0.0, 1.0, 0.0, 0.0])
    );
    let mut run = start(&game(&(0..70).map(lamp).collect(), &[&emit]));
    let look = |run: &mut Run| {
        let mut studio = Studio::new(1);
        let frame = studio.compose(run, &Shot::new(8, 8)).unwrap();
        (frame.effects.lamps.clone(), frame.instances.clone())
    };
    let (lamps, particles) = look(step(&mut run));
    let depths: Vec<_> = lamps.iter().map(|lamp| -lamp.position[2]).collect();
    assert_eq!(depths, (1..=64u8).map(f32::from).collect::<Vec<_>>());
    // In a tenth of a second, each has gone at least 0.9 · cos 30° along X.
    let sprayed = particles.iter().filter(|it| it.matrix[0][3] > 0.77);
    assert_eq!(sprayed.count(), 9);
    assert_eq!(look(&mut through_a_file(&mut run)), (lamps, particles));
}

#[test]
fn a_world_has_the_effects_of_its_file_and_its_ground_stops_a_camera() {
    let load = r#"(call $worlds.load (str "field") (i32.const 0) (i32.const 0) (i32.const 16))"#;
    let settings = floats([6.0, 0.0, 1.0, 0.0, -30.0, -30.0]);
    let chase =
        format!(r#"(call $feel.chase (i32.const 1) {settings} (ref-str "wall") (i32.const 1))"#);
    let mut run = start(&game(&json!([]), &[load, &chase]));
    let mut studio = Studio::new(1);
    let frame = studio.compose(step(&mut run), &Shot::new(8, 8)).unwrap();
    assert_eq!(frame.effects.shadow_distance, Some(7.0));
    // The lower rays start ROOM · cos 30° down, and the eye is ROOM · sin 30° above their hit.
    let height = step(&mut run).world().camera().position[1];
    assert!((height - ROOM * (0.866_025 + 0.5)).abs() < 1e-4, "{height}");
}
