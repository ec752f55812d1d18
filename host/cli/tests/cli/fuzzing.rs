//! `vitrine fuzz`, on the bugs that are planted in the testbed.

use serde_json::{Value, json};

use crate::support::Folder;

const FOUND: &str = "tests/scenarios/found.scenario.json";

/// The report and the scenario of a search that must find something.
fn find(folder: &Folder, arguments: &str) -> (Value, Value) {
    let outcome = folder.run(&format!("fuzz testbed.wasm --out {FOUND} {arguments}"));
    assert_eq!(outcome.code, 3, "{arguments}: {}", outcome.stdout);
    (
        outcome.report,
        serde_json::from_str(&folder.read(FOUND)).unwrap(),
    )
}

fn presses(scenario: &Value) -> Vec<&str> {
    let events = scenario["inputs"].as_array().unwrap().iter();
    let pressed = events
        .filter_map(|event| event["press"].as_array())
        .flatten();
    pressed.map(|name| name.as_str().unwrap()).collect()
}

#[test]
fn three_presses_are_found_and_shrunk_to_those_three() {
    let folder = Folder::new().with("testbed");
    for seed in 0..5 {
        let (report, scenario) = find(&folder, &format!("--scene lock --seed {seed}"));
        assert_eq!(presses(&scenario), ["up", "b", "left"], "seed {seed}");
        assert_eq!(scenario["ticks"], 3, "seed {seed}");
        assert_eq!(report["finding"]["gestures"], 3);
    }
}

#[test]
fn simulate_and_test_fail_on_a_finding_in_the_same_way() {
    let folder = Folder::new().with("testbed");
    let simulate = || folder.run(&format!("simulate testbed.wasm --scenario {FOUND}"));
    for (arguments, export) in [
        ("--scene lock", Some("game.update")),
        ("--scene lock-draw", Some("game.draw")),
        ("--scene bad-init", Some("game.init")),
        ("--scene lock-spawn --invariants entity_count_max:1", None),
    ] {
        let (report, scenario) = find(&folder, arguments);
        let (finding, simulated) = (&report["finding"], simulate());
        let expected_presses = if arguments.contains("lock") { 3 } else { 0 };
        assert_eq!(presses(&scenario).len(), expected_presses, "{arguments}");
        assert_eq!(finding["failure"]["export"].as_str(), export);
        assert_eq!(simulated.report["failure"], finding["failure"]);
        let key = export.map_or("first_failure", |_| "error");
        assert_eq!(simulated.report[key], finding["message"], "{arguments}");
        let tested = folder.run("test testbed.wasm");
        assert_eq!(tested.code, 3);
        assert_eq!(
            tested.report["scenarios"][0]["failures"],
            json!([finding["message"]])
        );
    }
}

#[test]
fn a_long_combination_is_found_alike_on_any_number_of_threads() {
    let folder = Folder::new().with("testbed");
    let [one, five] = [1, 5].map(|n| {
        find(
            &folder,
            &format!("--scene lock-long --ticks 3000000 --threads {n}"),
        )
    });
    assert_eq!(one, five);
    assert_eq!(presses(&one.1).join(" "), "up b left a down right");
}

#[test]
fn the_pointer_and_the_second_player_are_played() {
    let (report, scenario) = find(&Folder::new().with("testbed"), "--scene lock-click");
    assert_eq!(
        report["finding"]["gestures"], 3,
        "a move, a hold and a click: {scenario}"
    );
    assert_eq!(presses(&scenario), ["a"]);
}

#[test]
fn nothing_is_found_in_the_lane_runner() {
    let folder = Folder::new().with("lane-runner");
    let [one, three] = [1, 3].map(|n| {
        folder
            .run(&format!(
                "fuzz lane-runner.wasm --ticks 15000 --depth 200 --threads {n}"
            ))
            .passed()
    });
    assert_eq!(one, three);
    assert_eq!(
        (&one["ticks"], &one["deepest"]),
        (&json!(15000), &json!(200))
    );
    assert!(!folder.path("out").exists());
    let timed = folder.run("fuzz lane-runner.wasm --seconds 1").passed();
    assert!(timed["ticks"].as_u64() > Some(0));
    folder
        .run("fuzz lane-runner.wasm --scene mian")
        .refused(&["unknown scene"]);
}
