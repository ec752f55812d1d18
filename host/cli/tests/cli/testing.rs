//! `vitrine test`.

use serde_json::{Value, json};
use vitrine_host::assets::Image;

use crate::support::{Folder, Outcome, sample_folder};

const TEST: &str = "test lane-runner.wasm";

/// The lane runner, with a scenario `steer` that turns at `tick`.
fn project(tick: u64) -> Folder {
    let folder = Folder::new().with("lane-runner");
    steer(&folder, tick);
    folder
}

fn steer(folder: &Folder, tick: u64) {
    let scenario = json!({"vitrine": "scenario/1", "scene": "main", "seed": 7, "ticks": 30,
        "inputs": [{"tick": tick, "press": ["right"]}]});
    folder.write("tests/scenarios/steer.scenario.json", scenario.to_string());
}

fn only(outcome: Outcome, code: i32) -> Value {
    assert_eq!(outcome.code, code, "{}", outcome.stderr);
    outcome.report["scenarios"][0].clone()
}

fn image(folder: &Folder, name: &str) -> Image {
    Image::decode_png(&std::fs::read(folder.path(name)).unwrap(), 1 << 24).unwrap()
}

#[test]
fn a_change_names_the_place_that_diff_finds_and_is_pictured() {
    let folder = project(12);
    let simulate = |out| {
        let scenario = "--scenario tests/scenarios/steer.scenario.json";
        folder
            .run(&format!("simulate lane-runner.wasm {scenario} --out {out}"))
            .passed()
    };
    let (test, update) = (
        || folder.run(TEST),
        || folder.run(&format!("{TEST} --update")),
    );
    assert!(test().stderr.contains("not pinned"));
    assert_eq!(only(update(), 0)["pin"], "updated");
    assert_eq!(only(update(), 0)["pin"], "same");
    assert_eq!(only(test(), 0)["pin"], "same");
    assert_eq!(
        simulate("a")["trace_hash"],
        folder.read("tests/golden/steer.hash").trim()
    );

    steer(&folder, 20);
    simulate("b");
    let (diff, failed) = (folder.run("diff a b").report, only(test(), 3));
    let expected = json!({"tick": 12, "entity": diff["entity"], "field": diff["field"],
        "expected": diff["a"], "actual": diff["b"]});
    assert_eq!(failed["difference"], expected);

    let [a, b, shown] =
        ["a/sheet.png", "b/sheet.png", "out/tests/steer.png"].map(|name| image(&folder, name));
    let width = a.width as usize;
    assert_ne!(a, b);
    assert_eq!(shown.pixels.len(), 3 * a.pixels.len());
    for (at, (&a, &b)) in a.pixels.iter().zip(&b.pixels).enumerate() {
        let [left, middle, right] =
            [0, 1, 2].map(|n| shown.pixels[(at / width * 3 + n) * width + at % width]);
        assert_eq!((left, middle, right == 0xffff_00ff), (a, b, a != b));
    }

    assert_eq!(only(update(), 0)["pin"], "updated");
    assert_eq!(only(test(), 0)["pin"], "same");
    assert!(!folder.path("out/tests/steer.png").exists());
}

#[test]
fn pins_are_compared_by_meaning_and_damage_is_named() {
    let folder = project(12);
    folder.run(&format!("{TEST} --update")).passed();
    let failures = || only(folder.run(TEST), 3)["failures"].to_string();
    let (png, hash) = ("tests/golden/steer.png", "tests/golden/steer.hash");
    let mut sheet = image(&folder, png);
    folder.write(png, [sheet.encode_png(), vec![0; 9]].concat());
    folder.write(hash, format!("\u{feff}{}\r\n", folder.read(hash).trim()));
    folder.run(TEST).passed();

    sheet.pixels[0] ^= 1;
    folder.write(png, sheet.encode_png());
    assert!(failures().contains("in 1 pixels"));
    steer(&folder, 20);
    folder.write("tests/golden/steer.ticks", b"VITRTICK\x09\0\0\0");
    assert!(failures().contains("format 9"));
    folder.write(hash, "<<<<<<< ours");
    assert!(failures().contains("not a SHA-256"));
    folder.run(&format!("{TEST} --update")).passed();
    folder.run(TEST).passed();
}

#[test]
fn a_bad_scenario_fails_alone_and_is_never_pinned() {
    let folder = Folder::new().with("testbed");
    folder.copy(
        &sample_folder("testbed").join("tests/scenarios"),
        "tests/scenarios",
    );
    let plain = |scene, expect| json!({"vitrine": "scenario/1", "scene": scene, "ticks": 5, "expect": expect});
    let wrong = plain(
        "echo",
        json!([{"tick": 5, "trace": "never", "count_min": 1}]),
    );
    folder
        .write("tests/scenarios/a&b.scenario.json", "{")
        .write(
            "tests/scenarios/crash.SCENARIO.json",
            plain("panic", json!([])).to_string(),
        )
        .write("tests/scenarios/wrong.scenario.json", wrong.to_string());
    let outcome = folder.run("test testbed.wasm --update --junit junit.xml");
    assert_eq!(outcome.code, 3);
    let scenarios = outcome.report["scenarios"].as_array().unwrap();
    let verdicts: Value = scenarios
        .iter()
        .map(|one| json!([one["name"], one["verdict"]]))
        .collect();
    assert_eq!(
        verdicts,
        json!([
            ["a&b", "fail"],
            ["crash", "fail"],
            ["tour", "pass"],
            ["wrong", "fail"]
        ])
    );
    assert_eq!(scenarios[1]["failure"]["tick"], 3);
    assert!(outcome.stderr.contains("starting panic") && !outcome.stderr.contains('\x1b'));
    assert_eq!(
        std::fs::read_dir(folder.path("tests/golden"))
            .unwrap()
            .count(),
        3
    );
    let xml = folder.read("junit.xml");
    for part in [
        r#"tests="4" failures="1" errors="2""#,
        r#"name="a&amp;b""#,
        "trace &quot;never&quot; count 0",
    ] {
        assert!(xml.contains(part), "{xml}");
    }

    assert_eq!(folder.run("test testbed.wasm tour").passed()["passed"], 1);
    folder
        .run("test testbed.wasm tuor")
        .refused(&["unknown scenario"]);
    Folder::new()
        .with("testbed")
        .run("test testbed.wasm")
        .refused(&["no scenarios"]);
}

#[test]
fn a_scenario_in_the_games_place_is_answered_with_the_right_command() {
    let folder = project(12);
    folder.write("vitrine.json", r#"{"vitrine": "project/1", "name": "g"}"#);
    let outcome = folder.run("test steer");
    assert_eq!(outcome.code, 2);
    assert!(outcome.stderr.contains("`vitrine test . steer`"));
}
