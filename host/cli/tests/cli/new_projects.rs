//! `vitrine new` and `completions`, and the templates in each language.

use serde_json::{Value, json};

use crate::support::*;

fn run(folder: &Folder, arguments: &str, last: &str) -> Outcome {
    let mut vitrine = crate::support::vitrine();
    share_guest_builds(&mut vitrine);
    folder.run_program(vitrine, arguments, [last])
}

/// Wanders, jumps and turns for 400 ticks.
fn wandering() -> String {
    let held = ["right", "up", "left", "down", "right", "a", "up", "left"].into_iter();
    let events = (0..).zip(held).flat_map(|(turn, button)| {
        let from = 1 + turn * 48;
        [
            json!({"tick": from, "press": [button]}),
            json!({"tick": from + 47, "release": [button]}),
        ]
    });
    Value::from_iter(events).to_string()
}

/// Makes and builds a project, checks it, and returns the hashes of its scenario and of wandering.
fn make_and_play(template: &str, language: &str) -> Option<[Value; 2]> {
    let (folder, place) = (Folder::new(), &format!("Mon jeu à {template}"));
    folder.write("input.json", wandering());
    let made = run(
        &folder,
        &format!("new --template {template} --lang {language}"),
        place,
    );
    assert_eq!(made.passed()["project"], format!("mon-jeu-{template}"));
    let built = run(&folder, "build --out game.wasm", place);
    let lacks = |tool| built.stderr.contains(tool);
    if lacks("WASI_SDK_PATH") || lacks("componentize-py was not found") || lacks("Lua runtime") {
        skip("its tools are not installed");
        return None;
    }
    assert_eq!(built.passed()["warnings"], json!([]));

    let scenarios = std::fs::read_dir(folder.path(place).join("tests/scenarios")).unwrap();
    let scenario = scenarios.last().unwrap().unwrap().path();
    let scripted = folder.run_with("simulate game.wasm --out a --scenario", [scenario]);
    let straight = "simulate game.wasm --ticks 400 --input input.json --out b";
    let hashes = [scripted, folder.run(straight)].map(|run| run.passed()["trace_hash"].clone());

    let keep = "snapshot game.wasm --tick 30 --input input.json --out kept";
    folder.run(keep).passed();
    let resume = "snapshot game.wasm --restore kept --ticks 370 --input input.json --out rest";
    folder.run(resume).passed();
    let same = json!({"ok": true, "same": true, "ticks": 370});
    assert_eq!(folder.run("diff b rest").passed(), same);

    let game = std::fs::read(folder.path("game.wasm")).unwrap();
    let game = vitrine_host::Game::load(&game, &vitrine_host::Options::default()).unwrap();
    let mut run = game.start(&game.default_start()).unwrap();
    let mut input = vitrine_host::Input::default();
    input.players[0].held = 0b1000;
    for _ in 0..40 {
        run.step_with_rewind(&input).unwrap();
    }
    Some(hashes)
}

#[test]
fn the_2d_template_gives_one_trace_in_all_four_languages() {
    let rust = make_and_play("2d", "rust").unwrap();
    assert_ne!(rust[0], rust[1]);
    // `None` was reported as skipped, which CI does not allow.
    for language in ["c", "python", "lua"] {
        if let Some(hashes) = make_and_play("2d", language) {
            assert_eq!(hashes, rust, "{language}");
        }
    }
}

#[test]
fn the_3d_template_gives_one_trace_in_rust_c_and_lua() {
    let rust = make_and_play("3d", "rust").unwrap();
    for language in ["c", "lua"] {
        if let Some(hashes) = make_and_play("3d", language) {
            assert_eq!(hashes, rust, "{language}");
        }
    }
}

#[test]
fn every_file_names_a_schema_that_is_there() {
    let folder = Folder::new();
    assert_eq!(folder.run("new . --lang python").passed()["lang"], "python");
    for (path, schema) in [
        ("vitrine.json", "project"),
        ("assets/scenes/main.scene.json", "scene"),
        ("assets/textures/coin.tex.json", "texture"),
        ("tests/scenarios/first-coin.scenario.json", "scenario"),
    ] {
        let file: Value = serde_json::from_str(&folder.read(path)).unwrap();
        let named = folder
            .path(path)
            .with_file_name(file["$schema"].as_str().unwrap());
        let text = std::fs::read_to_string(named).unwrap();
        assert!(text.contains(&format!("{schema}/1")), "{path}");
    }
    assert!(!folder.read("README.md").contains("{{"));
}

#[test]
fn nothing_is_written_over_or_beside_a_file_that_is_in_the_way() {
    let folder = Folder::new();
    folder.write("mine/README.md", "mine");
    folder
        .run("new mine")
        .refused(&["README.md", "exists already"]);
    assert_eq!(std::fs::read_dir(folder.path("mine")).unwrap().count(), 1);
    assert_eq!(folder.read("mine/README.md"), "mine");
}

#[test]
fn every_command_completes_and_has_an_example() {
    let print = |arguments: &[&str]| {
        let output = crate::support::vitrine().args(arguments).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let (help, script) = (print(&["--help"]), print(&["completions", "fish"]));
    let listed = help.split("Commands:\n").nth(1).unwrap().lines();
    let listed = listed.map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|&command| command != "help").collect();
    assert!(
        commands.contains(&"new") && commands.len() > 12,
        "{commands:?}"
    );
    for command in commands {
        assert!(script.contains(&format!("-a \"{command}\"")), "{command}");
        let own_help = print(&[command, "--help"]);
        let headline = own_help.lines().next().unwrap();
        assert!(help.contains(headline), "{command}: {headline}");
        let (_, examples) = own_help.split_once("\nExample").expect(command);
        assert!(
            examples.contains(&format!("vitrine {command}")),
            "{command}"
        );
    }
}
