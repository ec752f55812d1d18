//! What commands write, and what they must leave alone.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::support::*;

const SCRIPT: &str = r#"{"vitrine": "scenario/1", "scene": "main", "ticks": 2}"#;

fn talking_game() -> Folder {
    let source = r#"(func $game.update (call $log.write (i32.const 1) (str "at work")))"#;
    Folder::new().with_guest(json!({}), source)
}

#[test]
fn no_spelling_of_an_input_is_an_output() {
    let folder = talking_game();
    folder
        .write("s.json", SCRIPT)
        .write("sub/trace.jsonl", SCRIPT);
    folder.write("limits.json", r#"{"vitrine": "limits/1"}"#);
    symlink("g.wasm", folder.path("soft")).unwrap();
    symlink("..", folder.path("sub/up")).unwrap();
    fs::hard_link(folder.path("g.wasm"), folder.path("hard")).unwrap();
    let game = fs::read(folder.path("g.wasm")).unwrap();
    let mut commands = vec![
        "render g.wasm --scenario s.json --out s.json".to_owned(),
        "render g.wasm --limits limits.json --out limits.json".into(),
        "snapshot g.wasm --input s.json --out ./s.json".into(),
        "simulate g.wasm --scenario sub/trace.jsonl --out sub".into(),
    ];
    for spelling in [
        "g.wasm",
        "./g.wasm",
        "sub/../g.wasm",
        "new/../g.wasm",
        "sub/up/g.wasm",
        "soft",
        "hard",
    ] {
        commands
            .extend(["render", "snapshot"].map(|verb| format!("{verb} g.wasm --out {spelling}")));
        if cfg!(feature = "player") {
            commands.extend(
                ["record", "shot"]
                    .map(|flag| format!("play g.wasm --frames 1 --{flag} {spelling}")),
            );
        }
    }
    for command in commands {
        let outcome = folder.run(&command);
        assert!(
            outcome.code == 2 && outcome.stderr.contains("would replace an input"),
            "{command}: {}",
            outcome.stderr
        );
    }
    assert!(fs::read(folder.path("g.wasm")).unwrap() == game && folder.read("s.json") == SCRIPT);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let folder = talking_game();
    folder.write("file", "").write("folder/a", "");
    assert!(
        folder
            .run("snapshot g.wasm --tick 1 --out fine")
            .stderr
            .contains("at work")
    );
    for command in [
        "render g.wasm --tick 1 --out folder",
        "render g.wasm --tick 1 --out file/a.png",
        "snapshot g.wasm --tick 1 --out folder",
        "simulate g.wasm --ticks 1 --out file",
    ] {
        let outcome = folder.run(command);
        assert!(!outcome.stderr.contains("at work"), "{command}");
        outcome.refused(&["cannot write"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_printed_is_a_failure() {
    let folder = talking_game();
    for arguments in [
        "describe g.wasm",
        "simulate g.wasm --ticks 1",
        "completions bash",
        "--help",
    ] {
        let status = crate::support::vitrine()
            .current_dir(folder.path(""))
            .args(arguments.split(' '))
            .stdout(File::create("/dev/full").unwrap())
            .stderr(Stdio::null())
            .status();
        assert_eq!(status.unwrap().code(), Some(1), "{arguments}");
    }
}

#[test]
fn a_rewritten_file_keeps_its_mode() {
    let folder = talking_game();
    for mode in [0o600, 0o755] {
        folder.write("a.png", "old");
        fs::set_permissions(folder.path("a.png"), Permissions::from_mode(mode)).unwrap();
        folder.run("render g.wasm --out a.png").passed();
        let file = fs::metadata(folder.path("a.png")).unwrap();
        assert!(file.len() > 3 && file.permissions().mode() & 0o777 == mode);
    }
}

#[test]
fn a_run_leaves_nothing_of_an_earlier_one() {
    let folder = talking_game();
    folder
        .run("simulate g.wasm --ticks 1 --out out --sheet true")
        .passed();
    assert!(folder.list("out").contains(&"sheet.png".into()));
    let left = File::create(folder.path("out/.vitrine-killed.unfinished")).unwrap();
    left.set_modified(SystemTime::now() - Duration::from_secs(3600))
        .unwrap();
    folder
        .run("simulate g.wasm --ticks 2 --out out --sheet false")
        .passed();
    assert_eq!(folder.list("out"), ["result.json", "trace.jsonl"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_command_leaves_no_file() {
    use std::io::{BufRead, BufReader};

    let folder = talking_game();
    let mut child = crate::support::vitrine()
        .current_dir(folder.path(""))
        .args("simulate g.wasm --ticks 1000000 --out out".split(' '))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().contains("at work")));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.list("out"), [""; 0]);
}
