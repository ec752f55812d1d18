//! Streamed worlds in a run. The conformance cases have their rules.

use serde_json::Value;
use vitrine_host::format::Files;
use vitrine_host::{
    Game, Hash, Input, Options, Playthrough, Run, Shot, Snapshot, Start, State, Studio,
};
use vitrine_testing::Seeded;

use crate::support::*;

fn walk(game: &Game) -> Run {
    let start = game.default_start().in_world("isle", [0, 0]);
    game.start(&start).unwrap()
}

fn step_to(run: &mut Run, tick: u64) {
    while run.tick() < tick {
        run.step(&Input::default()).unwrap();
    }
}

/// Plays a tick, and returns all that can be seen of it.
fn next(run: &mut Run, studio: &mut Studio) -> (String, Hash, u64, u64) {
    run.step(&Input::default()).unwrap();
    let mut shot = Shot::new(48, 36);
    shot.camera = if run.tick() < 3 { "scene" } else { "iso" };
    let picture = studio.shoot(run, &shot).unwrap().hash();
    (
        line(run),
        picture,
        run.fuel_used(),
        run.world().held_bytes(),
    )
}

#[test]
fn any_jump_between_the_ticks_of_a_map_and_a_world_repeats_the_straight_run() {
    const TICKS: usize = 24;
    let game = sample("testbed");
    // One studio throughout, so that a stale model would show.
    let mut studio = Studio::new(1);
    let mut run = start(&game, "yard");
    let mut kept = Vec::new();
    let mut straight = Vec::new();
    for _ in 0..TICKS {
        kept.push(run.snapshot().unwrap());
        straight.push(next(&mut run, &mut studio));
    }
    assert!(straight.iter().any(|it| it.0.contains("chunk_unload")));

    // A game that is loaded anew has generated nothing yet, and must charge the same fuel.
    let cold = sample("testbed");
    let mut random = Seeded(15);
    for round in 0..40 {
        let tick = if round < 4 {
            3 - round
        } else {
            random.below(TICKS)
        };
        let file = kept[tick].to_bytes();
        if round % 2 == 0 {
            run.restore(&kept[tick]).unwrap();
        } else {
            let read = Snapshot::from_bytes(&file, &cold).unwrap();
            run = cold.resume(&read).unwrap();
        }
        assert!(run.snapshot().unwrap().to_bytes() == file, "tick {tick}");
        for expected in straight[tick..].iter().take(4) {
            assert_eq!(&next(&mut run, &mut studio), expected, "from tick {tick}");
        }
    }
}

#[test]
fn memory_stays_flat_over_a_walk_of_ten_times_the_length() {
    let game = sample("testbed");
    let mut run = walk(&game);
    let mut studio = Studio::new(1);
    let mut walk_to = |run: &mut Run, tick: u64| {
        while run.tick() < tick {
            run.step(&Input::default()).unwrap();
            studio.compose(run, &Shot::new(32, 24)).unwrap();
        }
    };
    walk_to(&mut run, 99);
    let before = (run.memory_bytes(), run.snapshot().unwrap().to_bytes().len());
    let grown = allocation_counter::measure(|| walk_to(&mut run, 990)).bytes_current;
    // 1000 more chunks have come and gone. The generator keeps a bounded number of their heights.
    assert!(grown < 4 << 20, "{grown}");
    assert!(run.world().entities().len() < 80);
    assert_eq!(run.memory_bytes(), before.0);
    assert!(run.snapshot().unwrap().to_bytes().len() < before.1 * 3 / 2);
}

#[test]
fn the_first_pebble_is_updated_until_it_is_unloaded_and_a_scene_ends_the_world() {
    let mut run = start(&sample("testbed"), "yard");
    // The world loads in tick 3, and the game asks in tick 5 before the behaviours run.
    step_to(&mut run, 5);
    assert!(line(&mut run).contains(r#"{"age":1,"event":"first_pebble"}"#));
    step_to(&mut run, 20);
    assert!(line(&mut run).contains(r#"{"age":-1,"event":"first_pebble"}"#));
    step_to(&mut run, 1010);
    assert_eq!(run.world().entities().len(), 0);
}

#[test]
fn the_rust_wrappers_answer_as_the_files_say() {
    let run = start(&sample("testbed"), "survey");
    assert_eq!(run.world().events().count("surveyed"), 1);
}

#[test]
fn a_state_and_its_recording_keep_the_world_and_the_start_cell() {
    let game = sample("testbed");
    let mut start = game.default_start().in_world("isle", [-40, 9]);
    start
        .saves
        .insert("odd".into(), r#"{"z": 3.0,"a":1}"#.into());
    let mut play = Playthrough::start(&game, start.clone()).unwrap();
    play.step(&Input::default()).unwrap();
    let state = State::from_bytes(&play.save_state().unwrap().to_bytes(), &game).unwrap();

    let mut other = Playthrough::start(&game, game.default_start()).unwrap();
    other.load_state(&state).unwrap();
    let file = other.recording().to_json().unwrap();
    let recording = vitrine_host::Scenario::parse("recording", file.as_bytes()).unwrap();
    assert_eq!(game.start_of(&recording), start);
    other.restart().unwrap();
    assert_eq!(other.beginning(), &start);

    let both = Start {
        scene: "yard".into(),
        ..start
    };
    let refusal = game.start(&both).unwrap_err().to_string();
    assert!(refusal.contains("a scene and a world"), "{refusal}");
}

#[test]
fn a_preview_of_overworld_begins_with_the_recorded_entities_and_events() {
    let Some(outside) = vitrine_testing::outside() else {
        return;
    };
    let folder = outside.join("veduta/games/overworld");
    let files = Files::read(&folder).unwrap();
    let game = Game::preview(&vitrine_build::idle_component(), files, &Options::default()).unwrap();
    let mut run = game.start(&game.default_start()).unwrap();
    let actual: Value = serde_json::from_str(&line(&mut run)).unwrap();

    let mut unpack = std::process::Command::new("xz");
    unpack
        .arg("-dc")
        .arg(folder.join("expected/shore.jsonl.xz"));
    let Ok(trace) = unpack.output() else {
        return vitrine_testing::skip("xz is not installed");
    };
    let first = trace.stdout.split(|&byte| byte == b'\n').next().unwrap();
    let mut expected: Value = serde_json::from_slice(first).unwrap();
    // A preview has no code to give states.
    for entity in expected["entities"].as_array_mut().unwrap() {
        entity.as_object_mut().unwrap().remove("state");
    }
    assert_eq!(actual, expected);
}

/// The body of a snapshot file of the testbed, and a file that has another body in its place.
fn body_of(file: &[u8]) -> (Vec<u8>, impl Fn(&[u8]) -> Vec<u8>) {
    // The header, the game's hash and its name come before the body's length.
    const CHECKED: usize = 8 + 4 + 32;
    const LENGTH: usize = CHECKED + 32 + 4 + "testbed".len();
    let body = miniz_oxide::inflate::decompress_to_vec(&file[LENGTH + 8..]).unwrap();
    let rewrap = |body: &[u8]| {
        let length = (body.len() as u64).to_le_bytes();
        let packed = miniz_oxide::deflate::compress_to_vec(body, 0);
        let checked = [&file[CHECKED..LENGTH], &length, &packed].concat();
        [&file[..12], &Hash::of(&checked).0, &checked].concat()
    };
    (body, rewrap)
}

#[test]
fn a_damaged_map_or_world_in_a_snapshot_is_refused_or_plays_on() {
    let game = sample("testbed");
    let mut run = start(&game, "yard");
    let mut random = Seeded(4);
    for (tick, tag) in [(2, b"TMAP"), (9, b"STRM")] {
        step_to(&mut run, tick);
        let file = run.snapshot().unwrap().to_bytes();
        let (body, rewrap) = body_of(&file);
        assert!(Snapshot::from_bytes(&rewrap(&body), &game).is_ok());
        let at = body.windows(4).position(|it| it == tag).unwrap() + 4;
        let length = u64::from_le_bytes(body[at..at + 8].try_into().unwrap()) as usize;
        let mut verdicts = [0; 2];
        for _ in 0..vitrine_testing::cases(150) {
            let mut damaged = body.clone();
            damaged[at + 8 + random.below(length)] = random.pick(&[0, 1, 2, 3, 0x7f, 0x80, 0xff]);
            let read = Snapshot::from_bytes(&rewrap(&damaged), &game);
            verdicts[usize::from(read.is_ok())] += 1;
            if let Ok(snapshot) = read {
                let mut resumed = game.resume(&snapshot).unwrap();
                picture(&mut resumed);
                // Wrong ids may make the game fail, but not the host.
                (0..6).for_each(|_| drop(resumed.step(&Input::default())));
            }
        }
        assert!(verdicts[0] > 20 && verdicts[1] > 20, "{verdicts:?}");
    }
}
