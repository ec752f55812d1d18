//! A game made by componentize-py is admitted, metered, observed and restored like any other.

use std::fs;
use std::path::Path;
use std::process::Command;

use vitrine_host::format::{Button, Files, pack, write_atomic};
use vitrine_host::{Failure, Game, Hash, Input, Limits, Options, Run, TraceWriter};
use vitrine_testing::games::holding;

/// No two builds are the same, so one is kept: the compile cache then serves later runs.
fn build(componentize_py: &Path) -> Vec<u8> {
    let root = vitrine_testing::repository();
    let (project, wit) = (root.join("conformance/python-guest"), root.join("wit"));
    let app = fs::read(project.join("app.py")).unwrap();
    let version = Command::new(componentize_py).arg("--version").output();
    let mut inputs = vec![app.clone(), version.unwrap().stdout];
    for file in fs::read_dir(&wit).unwrap() {
        inputs.push(fs::read(file.unwrap().path()).unwrap());
    }
    inputs.sort();
    let name = format!(
        "python-{}.wasm",
        &Hash::of(&inputs.concat()).to_string()[..16]
    );
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if !kept.exists() {
        // Python writes bytecode beside its source.
        let scratch = tempfile::tempdir().unwrap();
        fs::write(scratch.path().join("app.py"), app).unwrap();
        let output = Command::new(componentize_py)
            .current_dir(&scratch)
            .arg("-d")
            .arg(wit)
            .args("-w cartridge componentize --stub-wasi app -o game.wasm".split(' '))
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{errors}");
        write_atomic(&kept, &fs::read(scratch.path().join("game.wasm")).unwrap()).unwrap();
    }
    pack(&fs::read(kept).unwrap(), &Files::read(project).unwrap())
}

fn start(game: &Game) -> Run {
    game.start(&game.default_start()).unwrap()
}

/// The trace's line, and the fuel so far.
fn moment(run: &mut Run) -> (String, u64) {
    let line = run.trace(&mut TraceWriter::default()).unwrap().to_owned();
    (line, run.fuel_used())
}

fn play(run: &mut Run, input: &Input, ticks: u64) -> (String, u64) {
    for _ in 0..ticks {
        run.step(input).unwrap();
    }
    moment(run)
}

#[test]
fn a_python_game_is_admitted_metered_observed_and_restored() {
    let Some(componentize_py) = vitrine_build::componentize_py() else {
        return vitrine_testing::skip("componentize-py is not installed");
    };
    let game = Game::load(&build(&componentize_py), &Options::default()).unwrap();
    let (facts, limits) = (game.facts(), Limits::default());
    println!("{facts:?}");
    assert!(facts.modules > 10);
    assert!(facts.function_cost * 2 < limits.function_cost);
    assert!(facts.compile_cost * 2 < limits.compile_cost);

    looking_changes_nothing(&game);
    a_restore_undoes_growth(&game);
    an_endless_loop_ends_on_fuel(&game);
}

fn looking_changes_nothing(game: &Game) {
    let (mut unseen, mut watched) = (start(game), start(game));
    let at_start = unseen.fuel_used();
    for _ in 0..30 {
        vitrine_host::Studio::new(1)
            .compose(&mut watched, &vitrine_host::Shot::new(8, 8))
            .unwrap();
        play(&mut watched, &Input::default(), 1);
    }
    let (line, fuel) = play(&mut unseen, &Input::default(), 30);
    println!("fuel a tick: {}", (fuel - at_start) / 30);
    let usage = watched.usage();
    let depth = usage.iter().find(|usage| usage.name == "depth").unwrap();
    println!("{depth:?}");
    assert!(depth.used > 0 && depth.used * 10 < depth.limit);
    assert!(line.contains(r#""looks":0,"steps":30"#), "{line}");
    assert_eq!(moment(&mut watched), (line, fuel));
}

fn a_restore_undoes_growth(game: &Game) {
    let mut run = start(game);
    play(&mut run, &Input::default(), 5);
    let (snapshot, size) = (run.snapshot().unwrap(), run.memory_bytes());
    let straight = play(&mut run, &holding(Button::A), 4);
    let grown = run.snapshot().unwrap();
    assert!(run.memory_bytes() > size);

    run.restore(&snapshot).unwrap();
    assert_eq!(run.memory_bytes(), size);
    assert_eq!(play(&mut run, &holding(Button::A), 4), straight);
    let resumed = &mut game.resume(&grown).unwrap();
    assert_eq!(
        play(resumed, &Input::default(), 3),
        play(&mut run, &Input::default(), 3)
    );
}

fn an_endless_loop_ends_on_fuel(game: &Game) {
    let mut run = start(game);
    let snapshot = run.snapshot().unwrap();
    let error = run.step(&holding(Button::B)).unwrap_err();
    assert_eq!((error.export, error.tick), ("game.update", 1));
    assert!(matches!(error.failure, Failure::Limit { name: "fuel", .. }));
    run.restore(&snapshot).unwrap();
    assert_eq!(
        play(&mut run, &Input::default(), 2),
        play(&mut start(game), &Input::default(), 2)
    );
}
