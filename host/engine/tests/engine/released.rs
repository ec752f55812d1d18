//! What users stored with a released host still opens whole. `goldens/released` has the files.

use vitrine_host::format::InputScript;
use vitrine_host::{Game, Input, Playthrough, Run, Scenario, Snapshot, State};

use crate::support::*;

pub fn read(path: &str) -> Vec<u8> {
    std::fs::read(
        vitrine_testing::repository()
            .join("goldens/released/3bcef97")
            .join(path),
    )
    .unwrap()
}

fn recorded(name: &str) -> (Game, Scenario) {
    let game = load(&read(&format!("{name}/game.wasm")));
    let recording = Scenario::parse(name, &read(&format!("{name}/recording.json")));
    (game, recording.unwrap())
}

/// All that can be seen of a run, over its next ticks.
fn watch(run: &mut Run, mut inputs: InputScript) -> Vec<String> {
    let mut seen = vec![format!(
        "{:?} {:?} {}",
        run.input(),
        run.loops(),
        run.title()
    )];
    for _ in 0..12 {
        run.step(&inputs.input(run.tick() + 1)).unwrap();
        seen.push(format!("{} {} {:?}", line(run), picture(run), run.sounds()));
    }
    seen
}

#[test]
fn a_snapshot_holds_the_same_run_as_playing_to_its_tick() {
    for name in ["coins", "duel", "valley", "everything"] {
        let (game, mut recording) = recorded(name);
        let old = Snapshot::from_bytes(&read(&format!("{name}/game.snapshot")), &game).unwrap();
        let mut straight = game.start(&game.start_of(&recording)).unwrap();
        while straight.tick() < old.tick() {
            straight
                .step(&recording.inputs.input(straight.tick() + 1))
                .unwrap();
        }
        let expected = watch(&mut straight, recording.inputs.clone());
        let rewritten = Snapshot::from_bytes(&old.to_bytes(), &game).unwrap();
        for snapshot in [old, rewritten] {
            let mut run = game.resume(&snapshot).unwrap();
            assert_eq!(
                watch(&mut run, recording.inputs.clone()),
                expected,
                "{name}"
            );
        }
    }
}

#[test]
fn a_state_loads_at_its_tick_with_the_recording_that_led_to_it() {
    let (game, _) = recorded("coins");
    let old = State::from_bytes(&read("coins/state.bin"), &game).unwrap();
    let rewritten = State::from_bytes(&old.to_bytes(), &game).unwrap();
    for state in [old, rewritten] {
        let mut play = Playthrough::start(&game, game.default_start()).unwrap();
        play.load_state(&state).unwrap();
        assert_eq!(play.run().tick(), 149);
        play.step(&Input::default()).unwrap();
        // The hash goes on from the stored one, so only the stored input can give it again.
        let recording = play.recording().to_json().unwrap();
        assert!(recording.contains("press"), "{recording}");
        let verification = game.verify(recording.as_bytes(), &Default::default());
        assert_eq!((verification.rejection, verification.ticks), (None, 150));
    }
}
