//! The valley sample. Its scenarios hold the values of its crater and its controls.

use serde_json::{Value, json};
use vitrine_format::InputScript;
use vitrine_host::render::Bundle;
use vitrine_host::{Game, Options, Replay, Shot, Snapshot, Studio};

use crate::support::*;

const SMALL: &str = "--width 320 --height 200";
/// The debug text, which names what is switched off, ends above this row.
const FIRST_ROW: usize = 48;

#[track_caller]
fn assert_near(found: &Value, expected: &[f64], within: f64) {
    let numbers = found
        .as_array()
        .map_or(std::slice::from_ref(found), Vec::as_slice);
    let is_near = |(a, b): (&Value, &f64)| (a.as_f64().unwrap() - b).abs() <= within;
    assert!(
        numbers.len() == expected.len() && numbers.iter().zip(expected).all(is_near),
        "{found}, expected {expected:?}"
    );
}

#[test]
fn the_survey_finds_the_ground_the_eye_and_the_crater_as_designed() {
    let folder = Folder::new().with("valley");
    folder
        .run("simulate valley.wasm --scene survey --ticks 60 --sheet false --out run")
        .passed();
    let ticks = lines(&folder.read("run/trace.jsonl"));
    let state = |tick: usize, name: &str| {
        let mut entities = ticks[tick]["entities"].as_array().unwrap().iter();
        &entities.find(|entity| entity["name"] == name).unwrap()["state"]
    };
    assert_near(&state(0, "orbit")["eye"], &[24.747, 21.573, 36.173], 0.001);
    for (probe, height) in [
        ("middle", -1.8328),
        ("first_corner", -0.7214),
        ("last_corner", 2.1195),
        ("lake", -4.9906),
        ("tower", 5.2951),
        ("between_samples", 3.3568),
    ] {
        assert_near(&state(1, probe)["height"], &[height], 0.001);
    }
    assert_near(
        &state(1, "middle")["normal"],
        &[-0.5737, 0.8132, -0.0977],
        0.001,
    );
    assert_near(&state(1, "beach")["splat"], &[148.0, 107.0, 0.0, 0.0], 1.0);
    assert_near(
        &state(1, "snow_line")["splat"],
        &[0.0, 229.0, 0.0, 26.0],
        1.0,
    );

    let dig = &ticks[60]["events"][0];
    assert_eq!(dig["event"], "dig");
    let fields = ["x", "z", "samples", "before", "after"].map(|field| &dig[field]);
    assert_near(&json!(fields), &[18.0, 8.0, 145.0, 1.7105, -1.2895], 0.001);
}

#[test]
fn the_first_frame_has_its_chunk_levels_and_fewer_than_200_draws() {
    let folder = Folder::new().with("valley");
    let outcome = folder.run(&format!("render valley.wasm --scene survey {SMALL}"));
    let logged = outcome.stderr.split_once("levels 2211211111001100, draws ");
    let rest = logged.unwrap_or_else(|| panic!("{}", outcome.stderr)).1;
    let counted: u64 = rest.lines().next().unwrap().parse().unwrap();
    assert!((17..200).contains(&counted), "{counted} draws");
    // The overlay is one more.
    assert_eq!(outcome.passed()["stats"]["Commands"], counted + 1);
}

#[test]
fn the_picture_is_the_same_on_any_threads_and_without_vectors() {
    let folder = Folder::new().with("valley");
    let ways = ["--cpus 1", "--cpus 2", "--cpus 5", "--cpus 2 --no-simd"];
    let hashes = ways.map(|way| {
        // An odd size leaves tiles and vectors partly filled.
        let command = format!("render valley.wasm --tick 61 --width 323 --height 201 {way}");
        folder.run(&command).passed()["picture_hash"].take()
    });
    assert!(
        hashes
            .iter()
            .all(|hash| hash.is_string() && *hash == hashes[0]),
        "{hashes:?}"
    );
}

#[test]
fn digs_with_the_pointer_survive_a_snapshot_file() {
    const DIGS: &str = r#"[
        {"tick": 5, "pointer": {"x": 600, "y": 520, "press": ["left"]}},
        {"tick": 6, "pointer": {"release": ["left"]}},
        {"tick": 15, "pointer": {"x": 620, "y": 500, "press": ["left"]}}]"#;
    let folder = Folder::new().with("valley");
    folder.write("digs.json", DIGS);
    let run = |command: &str| folder.run(command).passed();
    run("simulate valley.wasm --ticks 20 --input digs.json --sheet false --out straight");
    run("snapshot valley.wasm --tick 10 --input digs.json --out kept");
    let rest = run("snapshot valley.wasm --restore kept --ticks 10 --input digs.json --out rest");
    assert_eq!(rest["events"], json!({"dig": 1}));
    assert_eq!(
        run("diff straight rest"),
        json!({"ok": true, "same": true, "ticks": 10})
    );

    let game = Game::load(&sample("valley"), &Options::default()).unwrap();
    let file = std::fs::read(folder.path("kept")).unwrap();
    let resumed = game.resume(&Snapshot::from_bytes(&file, &game).unwrap());
    let digs = InputScript::parse("digs.json", DIGS.as_bytes()).unwrap();
    let (_, mut resumed) = Replay::onward(resumed.unwrap(), Some(digs), 10)
        .finish()
        .unwrap();
    let mut studio = Studio::new(2);
    let restored = studio
        .shoot(&mut resumed, &Shot::new(320, 200))
        .unwrap()
        .hash();
    let [straight, undug] = ["--input digs.json", ""]
        .map(|input| run(&format!("render valley.wasm --tick 20 {SMALL} {input}")));
    assert_eq!(straight["picture_hash"], restored.to_string());
    assert_ne!(straight["picture_hash"], undug["picture_hash"]);
}

/// A low view of the tower, after this many presses of Select.
fn switched(folder: &Folder, presses: u64) -> Bundle {
    let mut events = vec![json!({"tick": 1, "pointer": {"press": ["right"]}})];
    for tick in 1..=presses {
        events.push(json!({"tick": tick, "press": ["select"]}));
        events.push(json!({"tick": tick, "release": ["select"]}));
    }
    events.push(json!({"tick": 6, "pointer": {"x": -200, "y": 52}}));
    sixth_frame(folder, json!(events))
}

fn sixth_frame(folder: &Folder, events: Value) -> Bundle {
    folder.write("input.json", events.to_string());
    let command =
        format!("render valley.wasm --tick 6 {SMALL} --input input.json --bundle --out shot.png");
    folder.run(&command).passed();
    Bundle::from_bytes(&std::fs::read(folder.path("shot.vframe")).unwrap()).unwrap()
}

#[test]
fn from_the_farthest_view_the_land_reaches_the_horizon() {
    let folder = Folder::new().with("valley");
    for quarter_turns in 0..4 {
        let events = json!([
            {"tick": 1, "pointer": {"press": ["right"]}},
            {"tick": 2, "pointer": {"x": 314 * quarter_turns, "y": 0, "wheel": -36}}
        ]);
        let frame = sixth_frame(&folder, events);
        let is_sky = |x, y| json!(frame.pixel(x, y).unwrap())["distance"].is_null();
        // The horizon is at row 23, and the eye is a little above the lowest passes.
        let gap = (40..200).find(|&y| (0..320).any(|x| is_sky(x, y)));
        assert_eq!(gap, None, "after {quarter_turns} quarter turns");
    }
}

/// What switching a feature off did to one pixel.
struct Change {
    /// The channel that moved most; positive if it grew.
    by: i32,
    /// The least and greatest depth within two pixels, as FXAA mixes neighbours. The sky's is infinite.
    depths: [f64; 2],
    world: Option<[f64; 3]>,
}

fn changes(on: &Bundle, off: &Bundle) -> Vec<Change> {
    let (width, height) = (on.header.width as usize, on.header.height as usize);
    let pixels: Vec<Value> = (0..width * height)
        .map(|at| json!(on.pixel((at % width) as i64, (at / width) as i64).unwrap()))
        .collect();
    let depths: Vec<f64> = pixels
        .iter()
        .map(|pixel| pixel["distance"].as_f64().unwrap_or(f64::INFINITY))
        .collect();
    let change = |at: usize| {
        let [before, after] = [on, off].map(|it| it.picture.image.pixels[at].to_le_bytes());
        let moves = (0..3).map(|channel| i32::from(after[channel]) - i32::from(before[channel]));
        let near = (0..25).map(|k| depths[at + k / 5 * width + k % 5 - 2 * width - 2]);
        Change {
            by: moves.max_by_key(|by| by.abs()).unwrap(),
            depths: [
                near.clone().fold(f64::INFINITY, f64::min),
                near.fold(0.0, f64::max),
            ],
            world: serde_json::from_value(pixels[at]["world"].clone()).unwrap(),
        }
    };
    (FIRST_ROW * width..(height - 3) * width)
        .map(change)
        .collect()
}

/// Of the pixels that `picks`, the share that changed as `how` says.
#[track_caller]
fn share(changes: &[Change], picks: impl Fn(&Change) -> bool, how: impl Fn(i32) -> bool) -> f64 {
    let picked: Vec<i32> = changes
        .iter()
        .filter(|it| picks(it))
        .map(|it| it.by)
        .collect();
    assert!(
        picked.len() >= 50,
        "only {} pixels to judge by",
        picked.len()
    );
    picked.iter().filter(|&&by| how(by)).count() as f64 / picked.len() as f64
}

#[test]
fn each_switch_changes_the_picture_where_it_should_and_nowhere_else() {
    let folder = Folder::new().with("valley");
    let on = switched(&folder, 0);
    let [shadows, fog, bloom, searchlight, impostors, marks] =
        [1, 2, 3, 4, 5, 6].map(|presses| changes(&on, &switched(&folder, presses)));
    let nearer = |depth: f64| move |it: &Change| it.depths[1] < depth;
    let farther = |depth: f64| move |it: &Change| it.depths[0] > depth;
    let sky = farther(f64::MAX);
    // Bloom spreads a little of any change to the pixels about it.
    let moved = |by: i32| by.abs() > 3;

    assert!(share(&shadows, nearer(90.0), |by| by > 10) > 0.1);
    assert!(share(&shadows, nearer(90.0), |by| by < -10) < 0.01);
    assert_eq!(share(&shadows, farther(91.0), moved), 0.0);

    let is_low_and_far =
        |it: &Change| it.depths[0] > 80.0 && it.world.is_some_and(|at| at[1] < 2.0);
    assert!(share(&fog, is_low_and_far, |by| by < -10) > 0.9);
    assert!(share(&fog, nearer(40.0), moved) < 0.01);

    assert!(share(&bloom, |_| true, |by| by < 0) > 0.95);
    assert!(share(&bloom, sky, |by| by < 0) > 0.95);

    // After a tenth of a second, the beam has turned by 0.06 radians.
    let off_axis = |it: &Change| {
        let [x, y, z] = it.world?;
        let (to, axis) = (
            [x, y - 11.4951, z + 30.0],
            [0.06f64.cos(), -0.45, 0.06f64.sin()],
        );
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        Some(
            (dot(to, axis) / (dot(to, to) * dot(axis, axis)).sqrt())
                .acos()
                .to_degrees(),
        )
    };
    let in_beam = |it: &Change| off_axis(it).is_some_and(|angle| angle < 10.0);
    let far_from_beam = |it: &Change| off_axis(it).is_none_or(|angle| angle > 45.0);
    // By daylight the beam adds less than one level in 255.
    assert!(share(&searchlight, in_beam, |by| by < 0) > 0.1);
    assert_eq!(share(&searchlight, far_from_beam, |by| by != 0), 0.0);

    assert!(share(&impostors, farther(30.0), |by| by.abs() > 10) > 0.01);
    assert!(share(&impostors, nearer(20.0), moved) < 0.01);

    // The scout's lines are thin.
    assert!((0.01..0.2).contains(&share(&marks, |_| true, |by| by.abs() > 10)));
}

#[cfg(feature = "player")]
#[test]
fn the_gpu_agrees_with_the_software_renderer() {
    use crate::gpu::{agree, both, difference, has_gpu};

    if has_gpu() {
        let folder = Folder::new().with("valley");
        let [software, gpu] = both(&folder, "valley.wasm --tick 61 --width 512 --height 320");
        let apart = difference(&software, &gpu);
        assert!(agree(apart), "{apart:?}");
    }
}
