//! The cases themselves, and the library under them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;
use vitrine_conformance::Case;
use vitrine_host::{Game, Input, Limits, Options, Replay, Run, Scenario, Shot, Snapshot, Studio};

#[test]
fn every_case_names_a_heading_of_the_docs() {
    let anchor = |heading: &str| {
        let words = heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for case in Case::built_in(|_| true).unwrap() {
        let (page, wanted) = case.rule.split_once('#').unwrap();
        let text = std::fs::read_to_string(vitrine_testing::repository().join(page)).unwrap();
        let mut headings = text.lines().filter(|line| line.starts_with('#'));
        assert!(
            headings.any(|heading| anchor(heading) == wanted),
            "{}: {}",
            case.name,
            case.rule
        );
    }
}

fn play(case: &Case) -> Result<vitrine_host::Hash, Box<dyn std::error::Error + Send + Sync>> {
    let mut options = Options::default();
    match &case.limits {
        Some(limits) => options.limits = Limits::parse("limits", limits.to_string().as_bytes())?,
        // Endless loops end sooner; the command-line tests give them the default.
        None => (options.limits.fuel, options.limits.observation_fuel) = (100_000_000, 100_000_000),
    }
    let game = Game::load(&case.game, &options)?;
    let file = case.scenario.to_string();
    let scenario = Scenario::parse_for("scenario", file.as_bytes(), game.controls())?;
    let mut replay = Replay::start(&game, &scenario)?;
    let mut studio = Studio::new(1);
    while replay.next_line()?.is_some() {
        studio.shoot(replay.run(), &Shot::new(320, 240))?;
    }
    Ok(replay.finish()?.0.trace_hash)
}

#[test]
fn other_runs_in_the_process_go_on_while_guests_misbehave() {
    let (bad, good): (Vec<Case>, Vec<Case>) = Case::built_in(|_| true)
        .unwrap()
        .into_iter()
        .partition(Case::misbehaves);
    assert!(bad.len() >= 40, "only {} guests misbehave", bad.len());
    let bystander = good
        .iter()
        .find(|case| case.name == "snapshots/unexported-global")
        .unwrap();
    let (alone, done) = (play(bystander).unwrap(), AtomicBool::new(false));
    let small = rayon::ThreadPoolBuilder::new()
        .stack_size(1 << 20)
        .build()
        .unwrap();
    let unharmed: Vec<&str> = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Relaxed) {
                assert_eq!(play(bystander).unwrap(), alone);
            }
        });
        let _stop = SetOnDrop(&done);
        small.install(|| {
            bad.par_iter()
                .filter(|case| play(case).is_ok())
                .map(|case| &*case.name)
                .collect()
        })
    });
    assert_eq!(unharmed, [""; 0]);
}

/// Ends the bystander even if the test panics.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[test]
fn a_terrain_rolls_back_and_survives_a_file_with_its_picture() {
    let cases = Case::built_in(|name| name == "terrain/edits").unwrap();
    let game = Game::load(&cases[0].game, &Options::default()).unwrap();
    let (mut studio, mut shot) = (Studio::new(1), Shot::new(64, 48));
    shot.camera = "iso";
    let mut step = |run: &mut Run| {
        run.step(&Input::default()).unwrap();
        studio.shoot(run, &shot).unwrap().hash()
    };
    let mut run = game.start(&game.default_start()).unwrap();
    let first = step(&mut run);
    let kept = run.snapshot().unwrap();
    let straight = [step(&mut run), step(&mut run)];
    assert!(first != straight[0] && straight[0] != straight[1]);

    run.restore(&kept).unwrap();
    assert_eq!([step(&mut run), step(&mut run)], straight);
    let read = Snapshot::from_bytes(&kept.to_bytes(), &game).unwrap();
    let mut resumed = game.resume(&read).unwrap();
    assert_eq!([step(&mut resumed), step(&mut resumed)], straight);
}

#[test]
fn a_note_is_forgotten_when_its_export_returns_or_it_is_cleared() {
    let note_of = |source: &str| {
        let file = vitrine_conformance::game(serde_json::json!({}), source).unwrap();
        let game = Game::load(&file, &Options::default()).unwrap();
        let mut run = game.start(&game.default_start()).unwrap();
        run.trace(&mut Default::default()).unwrap();
        Studio::new(1).compose(&mut run, &Shot::new(8, 8)).unwrap();
        run.step(&Input::default()).unwrap_err().note
    };
    let note = r#"(call $log.note (str "here"))"#;
    for source in [
        format!(
            "(func $game.init (result i32) {note} (i32.const 0)) (func $game.update unreachable)"
        ),
        format!("(func $game.draw {note}) (func $game.update unreachable)"),
        format!(r#"(func $game.update {note} (call $log.note (str "")) unreachable)"#),
        format!(r#"(func $game.update {note} (call $log.fail (str "own words")))"#),
    ] {
        assert_eq!(note_of(&source), None, "{source}");
    }
    let long = "(func $game.update (call $log.note (i32.const 0) (i32.const 5000)) unreachable)";
    assert_eq!(note_of(long).unwrap().len(), 4096);
}

#[test]
fn an_open_game_lists_its_named_kinds_and_is_warned_of_others() {
    let settings = serde_json::json!({
        "kinds": ["hero", "*"],
        "invariants": ["*"],
        "entities": [{"name": "a", "kind": "hero"}, {"name": "b", "kind": "herp"}],
        "files": {"assets/prefabs/p.vprefab": {
            "vitrine": "prefab/1", "footprint": [1, 1], "entities": [{"name": "c", "kind": "imp"}],
        }},
    });
    let file = vitrine_conformance::game(settings, "").unwrap();
    let game = Game::load(&file, &Options::default()).unwrap();
    assert!(game.is_open() && game.kinds() == ["hero"] && game.invariants().is_empty());
    let warnings: Vec<_> = game.warnings().iter().map(ToString::to_string).collect();
    let [scene, prefab] = &warnings[..] else {
        panic!("{warnings:?}");
    };
    assert!(scene.starts_with("assets/scenes/main.scene.json:1:") && scene.contains("\"herp\""));
    assert!(prefab.starts_with("assets/prefabs/p.vprefab:1:") && prefab.contains("\"imp\""));
}
