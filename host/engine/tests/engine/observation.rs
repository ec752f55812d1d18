//! Looking changes nothing.

use vitrine_host::format::InvariantSpec;
use vitrine_host::{Failure, Game, Input, Options, Run, Start, TraceWriter};

use crate::support::*;

/// Plays 30 ticks of the game that meddles whenever it is looked at.
fn meddled(game: &Game, checked: bool, mut look: impl FnMut(&mut Run)) -> Run {
    let invariants = checked
        .then(|| InvariantSpec::Game("meddles".into()))
        .into_iter()
        .collect();
    let mut run = game
        .start(&Start {
            scene: "meddler".into(),
            invariants,
            ..game.default_start()
        })
        .unwrap();
    for _ in 0..30 {
        run.step(&Input::default()).unwrap();
        look(&mut run);
    }
    run
}

#[test]
fn a_game_that_meddles_has_one_trace_however_often_it_is_drawn() {
    let game = sample("testbed");
    let hash = |draws: u64, checked: bool| {
        let mut trace = TraceWriter::default();
        meddled(&game, checked, |run| {
            (0..draws * (run.tick() % 3)).for_each(|_| draw(run).unwrap());
            run.trace(&mut trace).unwrap();
        });
        trace.hash()
    };
    assert_eq!(
        [hash(1, false), hash(4, true), hash(0, true)],
        [hash(0, false); 3]
    );
}

#[test]
fn its_whole_final_state_is_the_same_traced_or_not() {
    let game = sample("testbed");
    let mut unseen = meddled(&game, false, |_| {});
    let mut watched = meddled(&game, false, |run| {
        draw(run).unwrap();
        // The serialiser did change its own count, in the view.
        assert!(line(run).contains(r#""state":{"serialised":1}"#));
        run.snapshot().unwrap();
    });
    assert!(unseen.snapshot().unwrap().to_bytes() == watched.snapshot().unwrap().to_bytes());
    assert!(line(&mut watched).contains(r#""looks":0"#));
}

#[test]
fn an_observation_that_fails_leaves_the_run_intact() {
    let mut options = Options::default();
    options.limits.observation_fuel = 100_000;
    let game = Game::load(&sample_file("testbed"), &options).unwrap();
    let mut failed = Vec::new();
    let mut run = meddled(&game, false, |run| failed.extend(draw(run).err()));

    // Only the draws that fill 3 MiB cost that much.
    assert_eq!(
        failed.iter().map(|error| error.tick).collect::<Vec<_>>(),
        [5, 10, 15, 20, 25, 30]
    );
    let limit = Failure::Limit {
        name: "observation_fuel",
        value: 100_000,
    };
    assert_eq!(
        (failed[0].export, &failed[0].failure),
        ("game.draw", &limit)
    );
    assert_eq!(line(&mut run), line(&mut meddled(&game, false, |_| {})));
}
