//! Physics inside a game: the cases in `guest-sdk/lua/tests/physics`, the game in
//! `guest-sdk/rust/tests/physics`, and the sample `pile`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use serde_json::json;
use vitrine_format::Files;
use vitrine_host::{Game, Input, Options, Run, Shot, Snapshot, Start, Studio, TraceWriter};

use crate::support::*;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn project() -> PathBuf {
    repository().join("guest-sdk/lua/tests/physics")
}

/// That project's files, with another manifest's `physics` and `tick_rate`, and other changes.
fn files(physics: Option<&str>, rate: u32, changes: &[(&str, &str)]) -> Files {
    let own = Files::read(project()).unwrap();
    let check = repository().join("guest-sdk/lua/tests/game/scripts/check.lua");
    let check = std::fs::read_to_string(check).unwrap();
    let manifest = json!({
        "vitrine": "project/1", "name": "physics", "script": "main.lua",
        "physics": physics, "tick_rate": rate,
    });
    let manifest = manifest.to_string();
    let mut all: BTreeMap<&str, &[u8]> = own.iter().collect();
    let added = [("check.lua", &*check), ("vitrine.json", &*manifest)];
    all.extend((added.iter().chain(changes)).map(|(path, text)| (*path, text.as_bytes())));
    Files::new(all).unwrap()
}

/// None if this build lacks the runtime, in which case the test is reported as skipped.
fn lua_file(files: &Files) -> Option<Vec<u8>> {
    use vitrine_build::BuildError::{NoLuaPhysics, NoLuaRuntime};
    match vitrine_build::project(&project(), files) {
        Err(error @ (NoLuaPhysics | NoLuaRuntime)) => {
            skip(&error.to_string());
            None
        }
        built => Some(built.unwrap()),
    }
}

fn load(file: &[u8]) -> Game {
    Game::load(file, &Options::default()).unwrap()
}

fn line(run: &mut Run) -> String {
    run.trace(&mut TraceWriter::default()).unwrap().to_owned()
}

/// Plays until the game emits `passed`. Now and then a tick is played from a snapshot file too.
fn pass(game: &Game, start: &Start) -> Outcome {
    let mut run = game.start(start)?;
    while run.world().events().count("passed") == 0 {
        let file = (run.tick() % 97 == 7).then(|| run.snapshot()).transpose()?;
        run.step(&Input::default())?;
        if let Some(file) = file.map(|it| it.to_bytes()) {
            let mut resumed = game.resume(&Snapshot::from_bytes(&file, game)?)?;
            resumed.step(&Input::default())?;
            assert_eq!(line(&mut resumed), line(&mut run));
        }
        if run.tick() > 5000 {
            return Err("it did not end".into());
        }
    }
    Ok(())
}

fn pass_lua_cases(physics: &str) {
    let mut failures = Vec::new();
    // At 20 ticks a second, each tick takes three steps.
    for rate in [60, 20] {
        let Some(file) = lua_file(&files(Some(physics), rate, &[])) else {
            return;
        };
        let game = load(&file);
        let paths = game.project().scripts().map(|(path, _)| path);
        let names: Vec<_> = paths
            .filter_map(|path| path.strip_prefix("cases/")?.strip_suffix(".lua"))
            .collect();
        assert!(names.len() >= 8, "only {names:?} were found");
        for name in names {
            let case = json!({"name": name, "physics": physics}).to_string();
            let start = Start {
                saves: [("case".into(), case)].into(),
                ..game.default_start()
            };
            let failure = pass(&game, &start).err();
            failures.extend(failure.map(|error| format!("{name} at {rate}: {error}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_lua_cases_pass_in_3d() {
    pass_lua_cases("3d");
}

#[test]
fn the_lua_cases_pass_in_2d() {
    pass_lua_cases("2d");
}

#[test]
fn what_only_a_step_can_find_ends_the_run_and_names_its_entity() {
    let scene = |collider| {
        let entity = json!({"name": "level", "kind": "static", "collider": collider});
        json!({"vitrine": "scene/1", "camera": "2d", "entities": [entity]}).to_string()
    };
    let hill = json!({"shape": "terrain", "terrain": "made:hill"});
    let make_hill =
        r#"vitrine.terrain.create("made:hill", 3, 3, {0,0,0, 0,0,0, 0,0,0}, {chunk = 2})"#;
    let ball = json!({"shape": "ball", "radius": 1});
    let cases = [
        (&hill, make_hill, None),
        (&hill, "", Some(r#"there is no terrain "made:hill""#)),
        (&json!("map"), "", Some("a map needs 2D physics")),
        (&json!("box"), "", Some("it has no hitbox")),
        (
            &ball,
            "scene.find('level').x = 1e20",
            Some("its position is 1000"),
        ),
    ];
    for (collider, init, refusal) in cases {
        let changes = [
            ("main.lua", &*format!("function game.init() {init} end")),
            ("assets/scenes/main.scene.json", &*scene(collider)),
        ];
        let Some(file) = lua_file(&files(Some("3d"), 60, &changes)) else {
            return;
        };
        let game = load(&file);
        let mut run = game.start(&game.default_start()).unwrap();
        let error = run.step(&Input::default()).err().map(|it| it.to_string());
        let words = refusal.map(|cause| format!(r#"physics: entity "level": {cause}"#));
        match (&error, &words) {
            (Some(error), Some(words)) if error.contains(words) => {}
            _ => assert_eq!(error, words),
        }
    }
}

#[test]
fn a_game_without_physics_holds_none_and_says_what_to_add() {
    let script = r#"function game.init() scene.load("yard") end
        function game.update() scene.load("yard") vitrine.physics.events() end"#;
    let build = |physics| lua_file(&files(physics, 60, &[("main.lua", script)]));
    let Some((without, with)) = build(None).zip(build(Some("3d"))) else {
        return;
    };
    let holds = |file: &[u8], text: &str| file.windows(text.len()).any(|it| it == text.as_bytes());
    assert!(holds(&with, "Apache License") && !holds(&without, "rapier"));

    let logged = |file| {
        let game = load(file);
        let mut run = game.start(&game.default_start()).unwrap();
        let error = run.step(&Input::default()).err().map(|it| it.to_string());
        (run.take_log(), error)
    };
    let (log, error) = logged(&with);
    assert!(log.is_empty() && error.is_none());
    let (log, error) = logged(&without);
    let advice = r#"add "physics": "3d" or "2d" to vitrine.json"#;
    assert_eq!(log.len(), 1);
    assert!(log[0].message.contains(r#"the entity "foot" has a body"#));
    assert!(log[0].message.contains(advice) && error.unwrap().contains(advice));
}

const RED: u32 = 0xffff_0000;
const GREEN: u32 = 0xff00_ff00;
const CYAN: u32 = 0xff00_ffff;
const YELLOW: u32 = 0xffff_ff00;

/// The left, top, right and bottom of what has a colour, in a frame of 100 pixels a side.
fn extent(run: &mut Run, color: u32) -> Option<[usize; 4]> {
    let mut studio = Studio::new(1);
    let picture = studio.shoot(run, &Shot::new(100, 100)).unwrap();
    let pixels = picture.image.pixels.iter().enumerate();
    (pixels.filter(|(_, it)| **it == color))
        .map(|(at, _)| [at % 100, at / 100, at % 100, at / 100])
        .reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        })
}

#[test]
fn colliders_are_outlined_where_they_are() {
    let thing = |name, [x, y]: [i32; 2], body, collider| json!({"name": name, "kind": "static", "position": [x, y, 0], "body": body, "collider": collider});
    let capsule = json!({"shape": "capsule", "radius": 0.5, "height": 3, "offset": [0, 1, 0]});
    let sensor = json!({"shape": "ball", "radius": 1, "sensor": true});
    let cube = |side| json!({"shape": "box", "size": [side, side, side]});
    let entities = [
        thing("crate", [-3, 3], "dynamic", cube(2)),
        thing("hero", [3, 2], "character", capsule),
        thing("wall", [-3, -3], "fixed", cube(1)),
        thing("exit", [3, -3], "fixed", sensor),
        thing(
            "level",
            [0, 0],
            "fixed",
            json!({"shape": "mesh", "model": "slab"}),
        ),
    ];
    let camera = json!({"type": "orthographic", "size": 10});
    let scene = json!({"vitrine": "scene/1", "camera": camera, "entities": entities}).to_string();
    let script = r#"function game.update() scene.find("exit"):despawn() end
        function game.draw() vitrine.physics.draw() end"#;
    let changes = [
        ("main.lua", script),
        ("assets/scenes/main.scene.json", &scene),
    ];
    for physics in ["3d", "2d"] {
        let Some(file) = lua_file(&files(Some(physics), 60, &changes)) else {
            return;
        };
        let game = load(&file);
        let mut run = game.start(&game.default_start()).unwrap();
        for (color, expected) in [
            (RED, [10, 10, 30, 30]),
            (GREEN, [75, 5, 85, 35]),
            (CYAN, [15, 75, 25, 85]),
            (YELLOW, [70, 70, 90, 90]),
        ] {
            let found = extent(&mut run, color).unwrap();
            let is_near = (0..4).all(|side| found[side].abs_diff(expected[side]) <= 1);
            assert!(is_near, "{physics}: {found:?} is not {expected:?}");
        }
        run.step(&Input::default()).unwrap();
        assert_eq!(extent(&mut run, YELLOW), None);
    }
}

#[test]
fn the_pile_gives_one_hash_after_a_rollback_in_mid_collapse() {
    let folder = sample_folder("pile");
    let Some(file) = lua_file(&Files::read(folder).unwrap()) else {
        return;
    };
    let game = load(&file);
    let play = |run: &mut Run, ticks| {
        let mut trace = TraceWriter::default();
        for _ in 0..ticks {
            run.step(&Input::default()).unwrap();
            run.trace(&mut trace).unwrap();
        }
        trace.hash()
    };
    let heights = |run: &Run| -> Vec<f32> {
        let entities = run.world().entities();
        entities.map(|it| it.world_position()[1]).collect()
    };
    let mut run = game.start(&game.default_start()).unwrap();
    play(&mut run, 60);
    let kept = run.snapshot().unwrap();
    let before = heights(&run);
    let hash = play(&mut run, 60);
    let fallen = (before.iter().zip(heights(&run))).filter(|(before, now)| *before - now > 0.5);
    assert_eq!(before.len(), 501);
    assert!(fallen.count() > 200);

    run.restore(&kept).unwrap();
    assert_eq!(play(&mut run, 60), hash);
    let stored = Snapshot::from_bytes(&kept.to_bytes(), &game).unwrap();
    assert_eq!(play(&mut game.resume(&stored).unwrap(), 60), hash);
}

/// It is compiled as the Lua runtime's physics is, and in that folder, so that rapier is there.
#[test]
fn the_rust_game_passes_in_both_dimensions() {
    const TARGET: &str = "wasm32-unknown-unknown";
    let Some(rustc) = vitrine_build::wasm_rustc(&repository()) else {
        return skip("no rustc has the wasm target");
    };
    let folder = PathBuf::from(env!("VITRINE_PHYSICS_TARGET_DIR"));
    let home = option_env!("CARGO_HOME").unwrap_or("cargo");
    let flags = format!("-Ctarget-feature=+simd128\x1f--remap-path-prefix={home}=cargo");
    for feature in ["3d", "2d"] {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--locked", "-p", "vitrine-physics-test-game"]);
        cargo.args(["--features", feature, "--target", TARGET]);
        cargo.args(["--profile", "physics", "--target-dir"]);
        cargo.arg(&folder).current_dir(repository());
        cargo.env("RUSTC", &rustc).env("CARGO_INCREMENTAL", "0");
        let built = cargo
            .env("CARGO_ENCODED_RUSTFLAGS", &flags)
            .output()
            .unwrap();
        assert!(
            built.status.success(),
            "{}",
            String::from_utf8_lossy(&built.stderr)
        );

        let module = folder
            .join(TARGET)
            .join("physics/vitrine_physics_test_game.wasm");
        let game = load(&vitrine_build::prebuilt(&module, &files(None, 60, &[])).unwrap());
        let passed = pass(&game, &game.default_start().in_scene("yard"));
        passed.unwrap_or_else(|error| panic!("{feature}: {error}"));
        let mut run = game.start(&game.default_start().in_scene("yard")).unwrap();
        assert!(extent(&mut run, RED).is_some());
    }
}

#[test]
fn a_new_project_has_rapier_only_if_it_asks() {
    let folder = Folder::new();
    folder.run("new --lang rust --template 3d game").passed();
    let crates = || {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["tree", "--offline", "--prefix", "none"]);
        let tree = cargo.current_dir(folder.path("game")).output().unwrap();
        assert!(
            tree.status.success(),
            "{}",
            String::from_utf8_lossy(&tree.stderr)
        );
        folder.read("game/Cargo.lock") + &String::from_utf8_lossy(&tree.stdout)
    };
    assert!(!crates().contains("rapier3d v"));
    let with = r#"{ path = "sdk", features = ["physics-3d"] }"#;
    let manifest = folder
        .read("game/Cargo.toml")
        .replace(r#"{ path = "sdk" }"#, with);
    folder.write("game/Cargo.toml", manifest);
    let found = crates();
    assert!(found.contains("rapier3d v0.36") && !found.contains("rapier2d v"));
}
