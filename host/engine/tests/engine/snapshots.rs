//! Restored equals straight.

use miniz_oxide::{deflate, inflate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use vitrine_host::format::Buttons;
use vitrine_host::world::Rng;
use vitrine_host::{Game, Hash, Input, Run, Snapshot, Start};

use crate::support::*;

fn input(held: u8) -> Input {
    let mut input = Input::default();
    // Select, which reloads the scene of `chaos`, is pressed only now and then.
    let pressed = if held < 250 { held & 0x3f } else { held };
    input.players[0] = Buttons {
        pressed,
        held,
        released: 0,
    };
    input
}

fn play(run: &mut Run, buttons: &[u8]) -> Vec<String> {
    let tick = |&held: &u8| {
        run.step(&input(held)).unwrap();
        line(run) + run.title() + &picture(run).to_string()
    };
    buttons.iter().map(tick).collect()
}

#[test]
fn restored_equals_straight_for_random_games_ticks_and_inputs() {
    let games = [
        ("testbed", "chaos"),
        ("testbed", "meddler"),
        ("coins", "cave"),
        ("lane-runner", "main"),
    ];
    let games = games.map(|(name, scene)| (sample(name), scene));
    let buttons = || prop::collection::vec(any::<u8>(), 0..90);
    let cases = (
        prop::sample::select(vec![0, 0, 0, 1, 2, 3]),
        any::<u64>(),
        buttons(),
        buttons(),
        buttons(),
    );
    let config = Config {
        cases: 48,
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()));
    let property =
        |(game, seed, before, detour, after): (usize, u64, Vec<u8>, Vec<u8>, Vec<u8>)| {
            let (game, scene) = &games[game];
            let start = Start {
                scene: scene.to_string(),
                seed,
                ..game.default_start()
            };
            let [mut straight, mut rewound] = [(); 2].map(|()| game.start(&start).unwrap());
            play(&mut straight, &before);
            let expected = play(&mut straight, &after);
            let end = straight.snapshot().unwrap().to_bytes();

            play(&mut rewound, &before);
            let kept = rewound.snapshot().unwrap();
            play(&mut rewound, &detour);
            rewound.restore(&kept).unwrap();
            let from_file = game
                .resume(&Snapshot::from_bytes(&kept.to_bytes(), game).unwrap())
                .unwrap();
            straight.restore(&kept).unwrap();
            for mut run in [rewound, from_file, straight] {
                prop_assert_eq!(&play(&mut run, &after), &expected);
                prop_assert!(run.snapshot().unwrap().to_bytes() == end);
            }
            Ok(())
        };
    runner.run(&cases, property).unwrap();
}

#[test]
fn every_tick_of_chaos_survives_a_rewind_over_growth_spawns_and_saves() {
    let mut run = start(&sample("testbed"), "chaos");
    let (memory, mut seen) = (run.memory_bytes(), std::collections::BTreeSet::new());
    for tick in 0..=255 {
        run.step_with_rewind(&input(tick)).unwrap();
        seen.extend(
            run.world()
                .events()
                .counts()
                .map(|(name, _)| name.to_owned()),
        );
    }
    assert!(run.memory_bytes() > memory);
    for event in [
        "spawn",
        "despawn",
        "save_write",
        "save_remove",
        "collision",
        "scene_load",
    ] {
        assert!(seen.contains(event), "{event}");
    }
}

#[test]
fn a_run_that_failed_repeats_its_error_until_it_is_restored() {
    let mut run = start(&sample("testbed"), "panic");
    let beginning = run.snapshot().unwrap();
    let fail = |run: &mut Run| {
        (0..9)
            .find_map(|_| run.step(&Input::default()).err())
            .unwrap()
    };
    let error = fail(&mut run);
    assert_eq!((error.tick, run.failure()), (3, Some(&error)));
    assert_eq!(
        [
            run.step(&Input::default()).unwrap_err(),
            run.snapshot().unwrap_err()
        ],
        [error.clone(), error.clone()]
    );
    run.restore(&beginning).unwrap();
    assert_eq!((run.tick(), run.failure()), (0, None));
    assert_eq!(fail(&mut run), error);
}

/// Splits a snapshot file into its header after the checksum, and its body.
fn open(file: &[u8], game: &Game) -> (Vec<u8>, Vec<u8>) {
    let length_at = 44 + 32 + 4 + game.project().manifest.name.len();
    (
        file[44..length_at].to_vec(),
        inflate::decompress_to_vec(&file[length_at + 8..]).unwrap(),
    )
}

fn seal(version: &[u8], header: &[u8], body: &[u8]) -> Vec<u8> {
    let checked = [
        header,
        &(body.len() as u64).to_le_bytes(),
        &deflate::compress_to_vec(body, 0),
    ]
    .concat();
    [b"VITRSNAP", version, &Hash::of(&checked).0[..], &checked].concat()
}

#[test]
fn a_forged_snapshot_is_refused_or_runs_without_harm() {
    let game = sample("testbed");
    let mut run = start(&game, "chaos");
    play(&mut run, &[1; 40]);
    let host_state = 600 + 130 * run.world().entities().len();
    let file = run.snapshot().unwrap().to_bytes();
    forge(&mut run, &file, host_state);
}

#[test]
fn a_forged_snapshot_of_version_1_is_refused_or_runs_without_harm() {
    let game = load(&crate::released::read("everything/game.wasm"));
    let mut run = game.start(&game.default_start()).unwrap();
    forge(
        &mut run,
        &crate::released::read("everything/game.snapshot"),
        1000,
    );
}

/// Damages the first `host_state` bytes of a snapshot's body in many ways, and plays on from each.
fn forge(run: &mut Run, file: &[u8], host_state: usize) {
    let game = run.game().clone();
    let (header, body) = open(file, &game);
    let rounds = vitrine_testing::cases(1500) as usize;
    let mut rng = Rng::new(1);
    let mut refused = 0;
    for _ in 0..rounds {
        let mut forged = body.clone();
        for _ in 0..=rng.u32() % 3 {
            let at = rng.u32() as usize % host_state;
            match rng.u32() % 4 {
                0 => forged[at] = rng.u32() as u8,
                1 => forged[at] = forged[at].wrapping_add(1),
                2 => forged[at..at + 4].fill(0xff),
                _ => forged[at..at + 32].fill(0),
            }
        }
        let restored = Snapshot::from_bytes(&seal(&file[8..12], &header, &forged), &game)
            .and_then(|kept| run.restore(&kept));
        refused += usize::from(restored.is_err());
        let _ = run
            .step(&Input::default())
            .and_then(|()| run.trace(&mut Default::default()).map(drop));
    }
    assert!(
        (rounds / 4..rounds * 9 / 10).contains(&refused),
        "{refused} of {rounds} were refused"
    );
}
