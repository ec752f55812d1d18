//! Recordings, states and reloads.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use vitrine_host::format::{Button, Files, MAX_TICKS, pack, unpack};
use vitrine_host::{
    Game, Hash, Input, Options, Playthrough, ReloadError, Replay, RunError, Scenario, Start, State,
    TraceWriter,
};

use crate::support::{holding, in_scene, load, sample, sample_file};

fn written(play: &Playthrough) -> Scenario {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.json");
    play.recording().write(&path).unwrap();
    Scenario::parse("run.json", &std::fs::read(path).unwrap()).unwrap()
}

fn replay(game: &Game, recording: &Scenario) -> Result<Hash, RunError> {
    Ok(Replay::start(game, recording)
        .unwrap()
        .finish()?
        .0
        .trace_hash)
}

#[track_caller]
fn assert_replays(play: &Playthrough) {
    let (recording, game) = (written(play), play.run().game());
    assert_eq!(
        (recording.ticks, recording.game_hash),
        (play.run().tick(), Some(game.hash()))
    );
    assert_eq!(
        replay(game, &recording).unwrap(),
        recording.trace_hash.unwrap()
    );
}

fn hold(play: &mut Playthrough, button: Button, ticks: u32) {
    (0..ticks).for_each(|_| play.step(&holding(button)).unwrap());
}

#[test]
fn any_play_with_states_and_restarts_replays_to_its_hash() {
    let game = sample("testbed");
    let config = Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let moves = prop::collection::vec((0..12, any::<[u8; 4]>()), 0..50);
    let outcome = TestRunner::new(config).run(&(any::<u64>(), moves), |(seed, moves)| {
        let mut start = in_scene(&game, "chaos");
        (start.seed, start.saves) = (seed, [("left".into(), "[7]".into())].into());
        let mut play = Playthrough::start(&game, start).unwrap();
        let mut states = vec![play.save_state().unwrap()];
        for (action, bits) in moves {
            let state = &states[usize::from(bits[0]) % states.len()];
            match action {
                0 | 1 => states.push(play.save_state().unwrap()),
                2 => play.load_state(state).unwrap(),
                3 => play
                    .load_state(&State::from_bytes(&state.to_bytes(), &game).unwrap())
                    .unwrap(),
                4 if bits[1] < 80 => play.restart().unwrap(),
                _ => {
                    let mut input = Input::default();
                    let pad = &mut input.players[usize::from(bits[3] % 2) * 3];
                    [pad.pressed, pad.held, pad.released, _] = bits;
                    input.pointer.x = bits[3].into();
                    play.step(&input).unwrap();
                    let recorded = play.recording().inputs.input(play.run().tick());
                    prop_assert_eq!(recorded, play.run().input());
                }
            }
        }
        hold(&mut play, Button::A, 1);
        assert_replays(&play);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_state_of_an_abandoned_branch_brings_back_its_own_recording() {
    let game = sample("coins");
    let mut play = Playthrough::start(&game, game.default_start()).unwrap();
    hold(&mut play, Button::Up, 3);
    let fork = play.save_state().unwrap();
    hold(&mut play, Button::Left, 5);
    let (left, left_hash) = (play.save_state().unwrap().to_bytes(), play.trace_hash());
    play.load_state(&fork).unwrap();
    assert_eq!(play.recording().ticks, 3);
    hold(&mut play, Button::Right, 5);
    assert_ne!(play.trace_hash(), left_hash);
    assert_replays(&play);

    let game = sample("coins");
    let mut later = Playthrough::start(&game, in_scene(&game, "cave")).unwrap();
    later
        .load_state(&State::from_bytes(&left, &game).unwrap())
        .unwrap();
    assert_eq!(later.trace_hash(), left_hash);
    hold(&mut later, Button::Down, 4);
    assert_replays(&later);
}

#[test]
fn an_unhashed_play_records_its_input_and_its_states_get_their_hash_when_needed() {
    let game = sample("coins");
    let mut plays = [Playthrough::start, Playthrough::start_unhashed]
        .map(|start| start(&game, game.default_start()).unwrap());
    let states = plays.each_mut().map(|play| {
        play.restart().unwrap();
        hold(play, Button::Up, 7);
        hold(play, Button::Left, 5);
        State::from_bytes(&play.save_state().unwrap().to_bytes(), &game).unwrap()
    });
    let [mut hashed, mut unhashed] = plays;
    let (hash, recording) = (hashed.trace_hash().unwrap(), written(&unhashed));
    assert_eq!(recording.trace_hash, None);
    assert_eq!(replay(&game, &recording).unwrap(), hash);

    unhashed.load_state(&states[0]).unwrap();
    assert_eq!(unhashed.trace_hash(), None);
    assert_eq!(
        unhashed.reload(&game, &|| false).unwrap().trace_hash(),
        None
    );

    hold(&mut hashed, Button::Right, 3);
    hashed.load_state(&states[1]).unwrap();
    assert_eq!(hashed.trace_hash(), Some(hash));
    hold(&mut hashed, Button::Down, 4);
    assert_replays(&hashed);
}

#[test]
fn a_bad_state_file_is_refused_with_its_cause() {
    let game = sample("coins");
    let mut play = Playthrough::start(&game, game.default_start()).unwrap();
    let file = play.save_state().unwrap().to_bytes();
    let refusal = |file: &[u8], game| State::from_bytes(file, game).unwrap_err().to_string();
    assert!(refusal(b"{}", &game).contains("not a state"));
    assert!(refusal(&file[..file.len() - 1], &game).contains("damaged or truncated"));
    assert!(refusal(&[b"VITRSTAT\x03", &file[9..]].concat(), &game).contains("format 3"));
    assert!(refusal(&file, &sample("testbed")).contains("of the game \"coins\""));
}

/// The layout is a dependency's, and state files must outlive its upgrades.
#[test]
fn the_unfinished_hash_has_the_documented_layout() {
    let words: [u32; 8] = [
        0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab,
        0x5be0cd19,
    ];
    let mut state = [0; 104];
    state[..32].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
    state[40..44].copy_from_slice(b"\x03abc");
    assert_eq!(
        TraceWriter::resume(&state).unwrap().hash(),
        Hash::of(b"abc")
    );
}

#[test]
fn the_recording_of_a_crash_reproduces_it() {
    let game = sample("testbed");
    let mut play = Playthrough::start(&game, in_scene(&game, "panic")).unwrap();
    hold(&mut play, Button::A, 2);
    let before = play.save_state().unwrap();
    let crash = play.step(&Input::default()).unwrap_err();
    assert_eq!(play.step(&Input::default()), Err(crash.clone()));
    let mut recording = written(&play);
    assert_eq!((recording.ticks, recording.trace_hash), (3, None));
    assert_eq!(
        recording.inputs.input(3).players[0].released,
        Button::A.bit()
    );
    assert_eq!(replay(&game, &recording), Err(crash));
    play.load_state(&before).unwrap();
    assert_replays(&play);

    let recording = game
        .recording_of(&in_scene(&game, "bad-init"))
        .to_json()
        .unwrap();
    let replay = Replay::start(&game, &Scenario::parse("r", recording.as_bytes()).unwrap());
    assert!(
        replay
            .err()
            .unwrap()
            .to_string()
            .contains("the map is missing")
    );
}

#[test]
fn a_reload_plays_the_same_input_on_the_new_game() {
    let game = sample("coins");
    let coins = sample_file("coins");
    let (code, files) = unpack(&coins).unwrap();
    let faster = |(path, bytes): (&str, &[u8])| match path {
        "vitrine.json" => (
            path.to_owned(),
            String::from_utf8_lossy(bytes).replace("30", "60").into(),
        ),
        _ => (path.to_owned(), bytes.to_vec()),
    };
    let rebuilt = load(&pack(
        &code,
        &Files::new(files.unwrap().iter().map(faster)).unwrap(),
    ));
    let [old, fresh] = [&game, &rebuilt].map(|game| {
        let mut play = Playthrough::start(game, game.default_start()).unwrap();
        hold(&mut play, Button::Up, 4);
        hold(&mut play, Button::Left, 4);
        play
    });
    let reloaded = old.reload(&rebuilt, &|| false).unwrap();
    assert_eq!(reloaded.trace_hash(), fresh.trace_hash());
    assert_ne!(reloaded.trace_hash(), old.trace_hash());
    assert_replays(&reloaded);
    assert!(matches!(
        old.reload(&rebuilt, &|| true),
        Err(ReloadError::Stopped)
    ));
    assert!(matches!(
        old.reload(&sample("testbed"), &|| false),
        Err(ReloadError::Start(_))
    ));
}

#[test]
fn a_reload_never_plays_past_a_quit() {
    let quitting = sample("lane-runner");
    let files = unpack(&sample_file("lane-runner")).unwrap().1.unwrap();
    let idle = Game::preview(&vitrine_build::idle_component(), files, &Options::default()).unwrap();
    let cancelled = |game: &Game| {
        let start = Start {
            invariants: Vec::new(),
            ..game.default_start()
        };
        let mut play = Playthrough::start(game, start).unwrap();
        hold(&mut play, Button::Up, 2);
        hold(&mut play, Button::Cancel, 1);
        play
    };
    let ended = cancelled(&quitting).reload(&quitting, &|| false).unwrap();
    assert!(ended.run().wants_to_quit());
    let mut going = cancelled(&idle);
    for _ in 0..2 {
        let reloaded = going.reload(&quitting, &|| false);
        assert!(matches!(reloaded, Err(ReloadError::Quit(3))));
        hold(&mut going, Button::Up, 1);
    }
}

#[test]
fn play_goes_on_when_the_recording_is_full() {
    let scene =
        r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}}"#;
    let manifest = r#"{"vitrine": "project/1", "name": "empty"}"#;
    let files = Files::new([
        ("vitrine.json", manifest),
        ("assets/scenes/main.scene.json", scene),
    ]);
    let game = Game::preview(
        &vitrine_build::idle_component(),
        files.unwrap(),
        &Options::default(),
    )
    .unwrap();
    let mut play = Playthrough::start(&game, game.default_start()).unwrap();
    hold(&mut play, Button::A, MAX_TICKS as u32);
    let hash = play.trace_hash().unwrap();
    assert_eq!(play.take_warning(), None);
    hold(&mut play, Button::B, 2);
    assert!(play.take_warning().unwrap().contains("1000000 ticks"));
    let state = State::from_bytes(&play.save_state().unwrap().to_bytes(), &game).unwrap();
    play.load_state(&state).unwrap();
    let recording = written(&play);
    assert_eq!(
        (recording.ticks, recording.trace_hash),
        (MAX_TICKS, Some(hash))
    );
    assert_eq!(play.run().tick(), MAX_TICKS + 2);
    assert!(matches!(
        play.reload(&game, &|| false),
        Err(ReloadError::TooLong)
    ));
}
