//! An exported executable's command line. `./dev cross` runs these for arm64 and Windows too.

use serde_json::json;
use vitrine_format::Hash;
use vitrine_testing::exports::{export, exported, write_game};

use crate::support::*;

fn run(folder: &Folder, arguments: &str) -> Outcome {
    folder.run_program(exported(folder, "game.exe"), arguments, [""; 0])
}

#[test]
fn headless_commands_give_what_vitrine_does_on_any_system() {
    let folder = Folder::new().with("lane-runner");
    let hash = Hash::of(&sample("lane-runner"));
    let report = export(&folder, "lane-runner.wasm", "game.exe");
    assert_eq!(report["game_hash"], json!(hash));

    let same = |command: &str, flags: &str, key: &str| {
        let ours = folder.run(&format!("{command} lane-runner.wasm {flags}"));
        let theirs = run(&folder, &format!("-headless {command} {flags}"));
        let expected = ours.passed()[key].take();
        assert!(!expected.is_null(), "{key}");
        assert_eq!(theirs.passed()[key], expected, "{command}");
    };
    same("simulate", "--seed 7 --ticks 120", "trace_hash");
    same(
        "render",
        "--tick 30 --bundle --out shot.png",
        "picture_hash",
    );
    same("snapshot", "--tick 9 --out kept", "trace_hash");
    same("describe", "", "game_hash");
    same("bench", "--ticks 2", "triangles");
    let query = "query --frame shot.vframe --coverage";
    let coverage = run(&folder, &format!("-headless {query}")).passed();
    assert_eq!(coverage, folder.run(query).passed());

    let version = run(&folder, "-version").stdout;
    let engine = env!("CARGO_PKG_VERSION");
    assert!(
        version.ends_with(&format!("\ngame {hash}\nvitrine {engine}\n")),
        "{version}"
    );
    assert_eq!(
        folder.run("describe game.exe").passed()["game_hash"],
        json!(hash)
    );
}

#[test]
fn it_takes_no_other_command_and_no_other_game() {
    let folder = Folder::new();
    write_game(&folder, json!({"name": "g", "title": "Héros"}), "");
    export(&folder, "g.wasm", "game.exe");
    assert!(run(&folder, "-version").stdout.starts_with("Héros\n"));
    assert!(
        run(&folder, "-help")
            .stdout
            .contains("game.exe -headless COMMAND")
    );
    let help = run(&folder, "-headless simulate --help").stdout;
    assert!(
        help.contains("--ticks") && !help.contains("[GAME]"),
        "{help}"
    );
    for (line, words) in [
        ("-headless", "takes one of simulate"),
        ("-headless new p", "takes one of simulate"),
        ("simulate", "put -headless before simulate"),
        ("-headless simulate g.wasm", "unexpected argument"),
        ("g.wasm", "unexpected argument"),
        ("--nope", "Usage: game.exe [OPTIONS]\n"),
        (
            "-headless render --nope",
            "Usage: game.exe -headless render [OPTIONS]\n",
        ),
    ] {
        let outcome = run(&folder, line);
        assert_eq!(outcome.code, 2, "{line}");
        assert!(outcome.stderr.contains(words), "{line}: {}", outcome.stderr);
    }
}

#[test]
fn exports_are_equal_and_damage_is_told() {
    let folder = Folder::new().with_guest(json!({}), "");
    export(&folder, "g.wasm", "game.exe");
    // The game is taken out of an executable, and not wrapped twice.
    export(&folder, "game.exe", "again.exe");
    let whole = std::fs::read(folder.path("game.exe")).unwrap();
    assert!(whole == std::fs::read(folder.path("again.exe")).unwrap());

    for (from_end, words) in [
        (12, "exported in format 65"),
        (13, "is damaged; download or export it again"),
        (21, "its checksum does not match"),
    ] {
        let mut damaged = whole.clone();
        damaged[whole.len() - from_end] ^= 0x40;
        folder.write("game.exe", damaged);
        // A child that another test forks holds the new file open until it starts its program.
        let try_to_start = || exported(&folder, "game.exe").arg("-help").output().ok();
        until(|| "the executable to be closed".into(), try_to_start);
        run(&folder, "-headless describe").refused(&[words]);
        run(&folder, "-version").refused(&[words]);
    }
}
