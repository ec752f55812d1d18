//! Bad games and bad files: each gets a report that names the cause, and exit code 1.

use serde_json::json;

use crate::reports::{MANIFEST, scene};
use crate::support::*;

#[test]
fn a_file_that_is_no_game_is_named_for_what_it_is() {
    let game = sample("coins");
    let mut damaged = game.clone();
    damaged[game.len() / 2] ^= 0x10;
    let wasm = |text: &str| wat::parse_str(text).unwrap();
    let unpacked = vitrine_format::unpack(&game).unwrap().0;
    let folder = Folder::new();
    folder
        .run("simulate absent.wasm")
        .refused(&["absent.wasm", "cannot read"]);
    folder.run("describe").refused(&["vitrine.json"]);
    for (bytes, words) in [
        (Vec::new(), &["empty"][..]),
        (b"<html>".to_vec(), &["not WebAssembly"]),
        (game[..game.len() / 2].to_vec(), &["truncated"]),
        (game[..game.len() - 1].to_vec(), &["truncated"]),
        (damaged, &["damaged"]),
        (wasm("(module)"), &["core module"]),
        (unpacked.to_vec(), &["no manifest"]),
        (
            wasm(
                r#"(component (import "wasi:cli/exit@0.2.0" (instance)) (import "vitrine:game/log@1.7.0" (instance)))"#,
            ),
            &[
                "does not export vitrine:game/game@1.1.0",
                "wasi:cli/exit",
                "needs vitrine:game@1.7.0",
            ],
        ),
        (
            wasm(
                r#"(component (instance $i) (export "vitrine:game/game@1.1.0" (instance $i)) (export "vitrine:game/behaviour@1.0.0" (instance $i)))"#,
            ),
            &["no manifest"],
        ),
    ] {
        folder
            .write("game.wasm", bytes)
            .run("simulate game.wasm")
            .refused(words);
    }
    folder
        .write("vitrine.json", MANIFEST)
        .run("simulate game.wasm --project .")
        .refused(&["game.init is missing"]);
}

#[test]
fn all_errors_of_a_scene_come_at_once_with_their_places() {
    let folder = Folder::new().with("coins");
    folder.write("vitrine.json", MANIFEST);
    folder.write(
        "assets/scenes/main.scene.json",
        scene("{\"name\": \"A\", \"kind\": \"hero\",\n\"scale\": [1, 0, 1], \"tagz\": []}"),
    );
    let report = folder
        .run("simulate coins.wasm --project .")
        .refused(&["main.scene.json:2:23"]);
    let errors = report["errors"].as_array().unwrap();
    let places: Vec<_> = errors
        .iter()
        .map(|error| json!([error["line"], error["col"]]))
        .collect();
    assert_eq!(
        json!(places),
        json!([[2, 23], [3, 14], [3, 21]]),
        "{errors:#?}"
    );
    assert_eq!(errors[0]["file"], "assets/scenes/main.scene.json");
}

#[test]
fn unknown_names_come_with_the_nearest() {
    let folder = Folder::new().with("coins");
    folder
        .run("simulate coins.wasm --scene medow")
        .refused(&["unknown scene \"medow\"", "\"meadow\""]);
    folder
        .run("simulate coins.wasm --invariants lives")
        .refused(&["unknown invariant", "lives_in_range"]);
    folder.write("vitrine.json", MANIFEST).write(
        "assets/scenes/main.scene.json",
        scene(r#"{"name": "a", "kind": "heor"}"#),
    );
    let report = folder
        .run("simulate coins.wasm --project .")
        .refused(&["heor", "\"hero\""]);
    assert_eq!(
        (&report["errors"][0]["line"], &report["errors"][0]["col"]),
        (&json!(2), &json!(36))
    );
}

#[test]
fn a_panic_gives_its_message_and_place_and_keeps_the_whole_ticks() {
    let folder = Folder::new().with("testbed");
    folder
        .run("simulate testbed.wasm --scene panic --ticks 2 --out run")
        .passed();
    let whole = folder.read("run/trace.jsonl");
    let outcome = folder.run("simulate testbed.wasm --scene panic --ticks 9 --out run");
    let report = outcome.refused(&["game.update at tick 3", "src/lib.rs:", "tick 3 is too late"]);
    assert_eq!(
        report["failure"],
        json!({"export": "game.update", "kind": "message", "tick": 3})
    );
    assert_eq!(
        (folder.read("run/trace.jsonl"), whole.lines().count()),
        (whole.clone(), 3)
    );
    assert!(folder.read("run/result.json").contains("\"ok\": false"));
}

#[test]
fn a_failing_init_gives_its_message_and_its_log() {
    let outcome = Folder::new()
        .with("testbed")
        .run("simulate testbed.wasm --scene bad-init");
    assert!(outcome.stderr.contains("starting bad-init"));
    outcome.refused(&["game.init at tick 0: the map is missing"]);
}

#[test]
fn an_output_folder_that_cannot_be_made_is_named() {
    let folder = Folder::new().with("coins");
    folder
        .run("simulate coins.wasm --out coins.wasm/run")
        .refused(&["cannot write", "coins.wasm"]);
}
