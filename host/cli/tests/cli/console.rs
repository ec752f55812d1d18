//! `deploy`, `fit` and the draw-cost sample.

use serde_json::{Value, json};
use vitrine_format::{Files, Hash, pack, unpack};

use crate::support::*;

#[test]
fn deploy_puts_a_game_under_its_own_name_and_replaces_only_that_file() {
    let (folder, game) = (Folder::new(), sample("draw-cost"));
    folder.write("new.wasm", &game).write("card/config.txt", "");
    assert_eq!(
        folder.run("deploy new.wasm --to card").passed(),
        json!({
            "bytes": game.len(), "game_hash": Hash::of(&game), "ok": true, "project": "draw-cost",
            "out": std::path::Path::new("card").join("games").join("draw-cost").join("game.wasm"),
            "replaced": false,
        })
    );
    let installed = "card/games/draw-cost/game.wasm";
    folder
        .write(installed, "old")
        .write("card/games/draw-cost/notes", "mine");
    let report = folder
        .run_with("deploy --to card", [sample_folder("draw-cost")])
        .passed();
    assert_eq!(report["replaced"], true);
    assert!(std::fs::read(folder.path(installed)).unwrap() == game);
    assert_eq!(folder.read("card/games/draw-cost/notes"), "mine");
    assert_eq!(
        folder
            .path("card/games/draw-cost")
            .read_dir()
            .unwrap()
            .count(),
        2
    );
}

#[test]
fn deploy_writes_nothing_without_a_card_or_a_game() {
    let folder = Folder::new().with("draw-cost");
    folder
        .run("deploy draw-cost.wasm --to card")
        .refused(&["card", "mount"]);
    assert!(!folder.path("card").exists());
    folder
        .write("card/config.txt", "")
        .write("cut.wasm", &sample("draw-cost")[..999]);
    folder
        .run("deploy cut.wasm --to card")
        .refused(&["cut.wasm"]);
    assert!(!folder.path("card/games").exists());
    folder.write("card/games", "a file");
    folder
        .run("deploy draw-cost.wasm --to card")
        .refused(&["cannot write"]);
}

#[test]
fn deploy_refuses_what_build_refuses() {
    let game = sample("draw-cost");
    let (code, _) = unpack(&game).unwrap();
    let scene = json!({
        "vitrine": "scene/1",
        "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]},
        "entities": [{"name": "boss", "kind": "dragon"}],
    })
    .to_string();
    for (path, text, words) in [
        ("assets/scenes/lair.scene.json", &*scene, "unknown kind"),
        ("assets/sounds/roar.wav", "no sound", "is not WAV"),
    ] {
        let folder = Folder::new();
        folder
            .copy(&sample_folder("draw-cost").join("assets"), "game/assets")
            .write(
                "game/vitrine.json",
                r#"{"vitrine": "project/1", "name": "bad", "default_scene": "n25"}"#,
            )
            .write(&format!("game/{path}"), text)
            .write("card/config.txt", "");
        let files = Files::read(folder.path("game")).unwrap();
        folder.write("bad.wasm", pack(&code, &files));
        let built = folder
            .run("build game --wasm bad.wasm")
            .refused(&[path, words]);
        let deployed = folder.run("deploy bad.wasm --to card").refused(&[]);
        assert_eq!(deployed, built);
        assert!(!folder.path("card/games").exists());
    }
}

#[test]
fn draw_cost_makes_a_command_for_each_quad_and_one_for_the_hud() {
    let folder = Folder::new().with("draw-cost");
    let commands = |flags: &str| {
        let command = format!("bench draw-cost.wasm --width 32 --height 24 --cpus 1 {flags}");
        let report = folder.run(&command).passed();
        ["mean", "max"].map(|key| report["commands"][key].as_f64().unwrap())
    };
    for (scene, count) in [("n25", 26.0), ("n100", 101.0), ("n200", 201.0)] {
        assert_eq!(
            commands(&format!("--scene {scene} --ticks 3 --no-batch")),
            [count; 2]
        );
    }
    assert_eq!(commands("--scene n25 --ticks 401 --no-batch"), [26.0; 2]);
    assert_eq!(commands("--scene n200 --ticks 3"), [2.0; 2]);
}

fn perf(frames: u32, render: &str, commands: &str) -> String {
    format!(
        "vitrine: perf: gpu (pipe (LLVM 15, render 9 ms, 256 bits)), {frames} frames in 2.0 s, \
         update 0.10 ms, render {render} ms, present 0.30 ms, worst 2.10 ms, 0 over 50.0 ms, \
         stepped 40, rendered 40, build 0.10 ms, commands {commands}, fuel 1234\r\n"
    )
}

#[test]
fn fit_finds_the_least_squares_line_through_the_steady_periods() {
    // The means are 200 and 3, so the slope is (100 × 2 + 100 × 1) / (2 × 100²).
    let log = [
        "\u{feff}".to_owned() + &perf(40, "1.00", "100"),
        "vitrine: warning: no sound\n".into(),
        perf(40, "90.00", "150.0"),
        "Jan 1 board: ".to_owned() + &perf(40, "4.00", "200"),
        perf(0, "0.00", "0"),
        perf(40, "NaN", "200"),
        perf(40, "4.00", "300"),
        "vitrine: perf: gpu (pi".into(),
    ];
    let folder = Folder::new();
    folder.write("perf.log", log.concat());
    let expected = json!({
        "commands": [100, 200, 300], "intercept_ms": 0.0, "left_out": 4, "ok": true, "periods": 3,
        "renderer": "gpu (pipe (LLVM 15, render 9 ms, 256 bits))", "slope_ms": 0.015,
    });
    assert_eq!(folder.run("fit perf.log").passed(), expected);

    folder.write("two.log", perf(40, "0.76", "26") + &perf(40, "2.51", "201"));
    let stdin = std::fs::File::open(folder.path("two.log")).unwrap();
    let piped = crate::support::vitrine().arg("fit").stdin(stdin).output();
    let report: Value = serde_json::from_slice(&piped.unwrap().stdout).unwrap();
    assert_eq!([&report["slope_ms"], &report["intercept_ms"]], [0.01, 0.5]);
}

#[test]
fn fit_refuses_a_log_that_gives_no_line() {
    let one = perf(40, "1.00", "2");
    let mixed = one.clone() + &perf(40, "1.00", "26").replace("gpu", "software");
    for (log, words) in [
        (Vec::new(), "0 perf lines"),
        (one.repeat(3).into_bytes(), "--no-batch"),
        (mixed.into_bytes(), "two renderers"),
        (b"\xff\xfev\0".to_vec(), "UTF-16"),
    ] {
        Folder::new()
            .write("log", log)
            .run("fit log")
            .refused(&[words]);
    }
}
