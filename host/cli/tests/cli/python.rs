//! Python projects: the build, and the `vitrine` package.

use std::path::Path;

use serde_json::{Value, json};
use vitrine_host::{Game, Input, Options, Run, Shot, Studio, TraceWriter, format};

use crate::support::{Folder, skip};

const MANIFEST: &str =
    r#"{"vitrine": "project/1", "name": "snake", "tick_rate": 20, "invariants": []}"#;

fn scene(kinds: &[&str]) -> String {
    let entities: Vec<_> = kinds
        .iter()
        .map(|kind| json!({"name": kind, "kind": kind}))
        .collect();
    let camera = json!({"position": [0, 0, 10], "look_at": [0, 0, 0]});
    json!({"vitrine": "scene/1", "camera": camera, "entities": entities}).to_string()
}

fn project(code: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder
        .write("vitrine.json", MANIFEST)
        .write("assets/scenes/main.scene.json", scene(&[]))
        .write("game.py", code);
    folder
}

fn lacks_tool() -> bool {
    let lacks = vitrine_build::componentize_py().is_none();
    if lacks {
        skip("componentize-py is not installed");
    }
    lacks
}

/// Built in a folder that stays, so that later test runs neither build nor compile it.
fn layer_game() -> Game {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python é layer");
    let write = |name: &str, text: &str| {
        format::write_atomic(folder.join(name), text.as_bytes()).unwrap();
    };
    write("vitrine.json", &MANIFEST.replace("[]", r#"["is_sound"]"#));
    write("game.py", include_str!("../python/game.py"));
    write(
        "parts/sums.py",
        "\u{feff}def share(café, people):\r\n    return café / people\r\n",
    );
    write("assets/scenes/main.scene.json", &scene(&[]));
    for kind in ["world", "dice", "raises", "typo", "misuses"] {
        write(&format!("assets/scenes/{kind}.scene.json"), &scene(&[kind]));
    }
    write(
        "assets/scenes/system.scene.json",
        &scene(&["system", "dice"]),
    );
    let file = vitrine_build::project(&folder, &format::Files::read(&folder).unwrap()).unwrap();
    Game::load(&file, &Options::default()).unwrap()
}

fn start(game: &Game, scene: &str, seed: u64) -> Run {
    let mut start = game.default_start();
    (start.scene, start.seed) = (scene.into(), seed);
    game.start(&start).unwrap()
}

fn line(run: &mut Run) -> Value {
    serde_json::from_str(run.trace(&mut TraceWriter::default()).unwrap()).unwrap()
}

fn step(run: &mut Run) -> Value {
    run.step(&Input::default()).unwrap();
    line(run)
}

#[test]
fn the_package_serves_a_game() {
    if lacks_tool() {
        return;
    }
    let game = layer_game();
    attributes_are_the_state(&game);
    the_system_follows_the_run(&game);
    an_exception_is_a_traceback(&game);
    misuses_are_exceptions(&game);
}

fn attributes_are_the_state(game: &Game) {
    let run = &mut start(game, "world", 1);
    let saved = json!({"event": "saved", "best": {"score": 3}, "other": 7});
    assert!(line(run)["events"].as_array().unwrap().contains(&saved));
    assert_eq!(step(run)["events"], json!([]));
    let second = step(run);
    let [world, child] = &second["entities"].as_array().unwrap()[..] else {
        panic!("{second}");
    };
    let odd = json!(["+Inf", "CALM", [2, 2, 3], {"é": null}]);
    assert_eq!(world["state"], json!({"child": 2, "odd": odd, "seen": 1}));
    assert_eq!(child["state"], json!({"age": 2}));
    assert_eq!(child["aabb"], json!({"min": [1, 1, 2], "max": [3, 3, 4]}));
    assert_eq!(child["parent"], "world");
    assert_eq!(second["events"][0]["name"], "is_sound");
    Studio::new(1).compose(run, &Shot::new(64, 64)).unwrap();
}

fn the_system_follows_the_run(game: &Game) {
    let run = &mut start(game, "system", 42);
    let events = step(run)["events"].take();
    let logged: Vec<_> = run
        .take_log()
        .into_iter()
        .map(|line| line.message)
        .collect();
    assert_eq!(logged, ["one 2", "unfinished"]);
    let system = &events[0];
    assert_eq!(system["time"], 0.05);
    assert_eq!(system["date"], "1970-01-01T00:00:00.050000");
    assert_eq!(system["common"], json!([["b", 2]]));
    // What CPython gives after `random.seed(42)`.
    assert!((system["own"].as_f64().unwrap() - 0.639_426_798_457_883_7).abs() < 1e-15);
    assert_eq!(events[1], step(&mut start(game, "dice", 42))["events"][0]);
    let fresh = |seed| step(&mut start(game, "system", seed))["events"][0]["fresh"].take();
    assert_eq!(fresh(42), system["fresh"]);
    assert_ne!(fresh(43), system["fresh"]);
}

fn failure(game: &Game, scene: &str) -> String {
    let error = start(game, scene, 1).step(&Input::default()).unwrap_err();
    error.to_string()
}

#[track_caller]
fn assert_says(text: &str, words: &[&str]) {
    let all = words.iter().all(|word| text.contains(word));
    assert!(all, "expected {words:?} in {text}");
}

fn an_exception_is_a_traceback(game: &Game) {
    let text = failure(game, "raises");
    let words = [
        "File \"game.py\", line ",
        "sums.share(1, 0)\n",
        "File \"parts/sums.py\", line 2, in share\n",
        "return café / people\n",
        "ZeroDivisionError",
    ];
    assert_says(&text, &words);
    assert!(!text.contains("_exports"), "{text}");
    assert_says(&failure(game, "typo"), &["Did you mean: 'position'"]);
}

fn misuses_are_exceptions(game: &Game) {
    let events = step(&mut start(game, "misuses", 1))["events"].to_string();
    let words = [
        "ModuleNotFoundError: cannot import 'fractions' while the game runs",
        "FileNotFoundError: cannot reach 'notes.txt'",
        "nowhere",
        "LookupError: entity 1 belongs to a scene that has been replaced",
    ];
    assert_says(&events, &words);
}

#[test]
fn a_syntax_error_names_its_line() {
    if lacks_tool() {
        return;
    }
    let words = ["File \"game.py\", line 2\n", "def update(:", "SyntaxError"];
    let report = project("import vitrine\ndef update(:\n")
        .run("build --out game.wasm .")
        .refused(&words);
    let text = report["error"].as_str().unwrap();
    assert!(!text.contains("vitrine_main"), "{text}");
}

#[test]
fn utf_16_is_named() {
    project(b"\xff\xfex\0")
        .run("build .")
        .refused(&["game.py is UTF-16"]);
}

/// Stands a script in for componentize-py, which counts its runs and hands back a sample.
#[cfg(unix)]
#[test]
fn only_a_change_of_source_rebuilds() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, tools) = (project("pass"), Folder::new());
    let build = || {
        let mut command = crate::support::vitrine();
        command
            .env("PATH", tools.path(""))
            .env("XDG_CACHE_HOME", tools.path("cache"));
        folder.run_program(command, "build --out out/game.wasm .", [""; 0])
    };
    build().refused(&["pip install 'componentize-py"]);

    let script = "#!/bin/sh\ncase $* in *stub-wasi*)\n  printf x >>\"$PATH/runs\"\n  /bin/cp \"$PATH/idle\" made\nesac\n";
    let idle = include_str!("../../../build/src/idle.wat");
    let idle = vitrine_build::componentize(&wat::parse_str(idle).unwrap()).unwrap();
    tools.write("componentize-py", script).write("idle", idle);
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(tools.path("componentize-py"), executable).unwrap();
    for (changed, runs) in [
        ("game.py", 1),
        ("README.md", 1),
        (".venv/lib.py", 1),
        ("parts/more.py", 2),
    ] {
        folder.write(changed, "# changed");
        build().passed();
        assert_eq!(tools.read("runs").len(), runs, "after {changed}");
    }
    assert!(
        folder
            .path(".vitrine/python/package/vitrine/hud.py")
            .is_file()
    );
}
