//! The shapes of reports, and the exit codes.

use serde_json::json;

use crate::support::*;

pub const MANIFEST: &str =
    r#"{"vitrine": "project/1", "name": "bare", "invariants": ["anything"]}"#;

pub fn scene(entities: &str) -> String {
    format!(
        "{{\"vitrine\": \"scene/1\", \"camera\": {{\"position\": [0, 0, 5], \"look_at\": [0, 0, 0]}},\n\"entities\": [{entities}]}}"
    )
}

#[test]
fn a_failing_verdict_is_exit_3_with_the_keys_in_order() {
    let folder = Folder::new().with("lane-runner");
    folder.write(
        "far.scenario.json",
        r#"{"vitrine": "scenario/1", "scene": "main", "ticks": 2, "invariants": ["entity_count_max:007"],
            "expect": [{"tick": 2, "entity": "craft", "path": "state.steps", "op": ">", "value": 5}]}"#,
    );
    let outcome = folder.run("simulate lane-runner.wasm --scenario far.scenario.json");
    assert_eq!(outcome.code, 3);
    let start = concat!(
        r#"{"ok":true,"scenario":"far","scene":"main","seed":0,"ticks":2,"verdict":"fail","#,
        r#""first_failure":"tick 2: craft.state.steps = 2, expected > 5","expectations":[{"tick":2,"#,
        r#""entity":"craft","path":"state.steps","op":">","value":5,"actual":2,"pass":false}],"#,
        r#""violations":[{"tick":0,"name":"entity_count_max:7","detail":"37 entities, max 7"}],"#,
        r#""invariants":["entity_count_max:7"],"events":{"#,
    );
    assert!(outcome.stdout.starts_with(start), "{}", outcome.stdout);
    assert_eq!(
        (&outcome.report["entities"], &outcome.report["screenshots"]),
        (&json!(37), &json!([0, 2]))
    );
    let result = folder.read("out/runs/far/result.json");
    assert!(result.starts_with("{\n  \"ok\": true,\n"));
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&result).unwrap(),
        outcome.report
    );
}

#[test]
fn a_recording_passes_on_its_own_hash_only() {
    let folder = Folder::new().with("lane-runner");
    let recording = |seed: u64, hash: &serde_json::Value| {
        let inputs = json!([{"tick": 3, "press": ["left"]}, {"tick": 9, "release": ["left"]}]);
        let file = json!({"vitrine": "scenario/1", "scene": "main", "seed": seed, "ticks": 200, "inputs": inputs, "trace_hash": hash});
        folder
            .write("recording.json", file.to_string())
            .run("simulate lane-runner.wasm --scenario recording.json")
    };
    let first = recording(5, &json!("0".repeat(64)));
    assert_eq!(first.code, 3);
    recording(5, &first.report["trace_hash"]).passed();
    assert_eq!(recording(6, &first.report["trace_hash"]).code, 3);
}

#[test]
fn a_game_invariant_is_reported_each_time_that_it_begins_to_fail() {
    let command =
        "simulate testbed.wasm --scene chaos --ticks 5 --invariants no_overlap:a,b,odd_tick";
    let outcome = Folder::new().with("testbed").run(command);
    assert_eq!(
        outcome.report["invariants"],
        json!(["no_overlap:a,b", "odd_tick"])
    );
    assert_eq!(outcome.report["events"]["invariant_violation"], 3);
    assert_eq!(
        outcome.report["first_failure"],
        "invariant odd_tick violated at tick 0: predicate returned false"
    );
}

#[test]
fn describe_lists_what_a_game_has() {
    let report = Folder::new()
        .with("lane-runner")
        .run("describe lane-runner.wasm")
        .passed();
    assert_eq!(
        report["game_hash"],
        vitrine_format::Hash::of(&sample("lane-runner")).to_string()
    );
    assert_eq!(
        (&report["title"], &report["tick_rate"], &report["players"]),
        (&json!("Lane runner"), &json!(62.5), &json!(1))
    );
    assert_eq!(report["scenes"], json!(["main", "no-crashes", "planted"]));
    assert_eq!(report["sounds"], json!(["crash", "gem", "music"]));
    assert_eq!(report["invariants"]["game"], json!(["craft_in_lane"]));
    let block = json!({"name": "block", "state": {"h": "number", "w": "number", "x": "number", "z": "number"}});
    assert_eq!(
        (&report["kinds"][0], &report["kinds"][1]["state"]["over"]),
        (&block, &json!("bool"))
    );
    assert_eq!(report["limits"]["entities"], 250_000);
}

#[test]
fn a_folder_with_code_is_built_and_gives_the_files_hash() {
    let folder = Folder::new().with("coins");
    let from_folder = folder
        .run_with("simulate --ticks 30", [sample_folder("coins")])
        .passed();
    assert_eq!(
        from_folder,
        folder.run("simulate coins.wasm --ticks 30").passed()
    );
}

#[test]
fn a_folder_without_code_is_a_preview_with_warnings() {
    let folder = Folder::new();
    folder.write("vitrine.json", MANIFEST);
    folder.write(
        "assets/models/crate.model.json",
        r#"{"vitrine": "model/1", "parts": [{"shape": "box", "size": [1, 1, 1]}]}"#,
    );
    folder.write(
        "assets/scenes/main.scene.json",
        scene(r#"{"name": "a", "kind": "dragon", "model": "crat"}"#),
    );
    let outcome = folder.run("simulate --ticks 3");
    assert!(
        outcome.stderr.contains("preview") && outcome.stderr.contains("did you mean \"crate\""),
        "{}",
        outcome.stderr
    );
    assert_eq!(outcome.passed()["entities"], 1);
    assert_eq!(folder.run("describe").passed()["tick_rate"], 20);
    folder.run("build").refused(&["no code"]);
}

#[test]
fn a_bad_command_line_is_exit_2_with_nothing_on_stdout() {
    let folder = Folder::new().with("coins");
    for arguments in [
        "",
        "fly",
        "simulate --ticks -1",
        "snapshot --restore coins.wasm --out ./coins.wasm",
        "simulate --ticks 1000001",
        "simulate coins.wasm --invariants no_overlap:a",
        "simulate coins.wasm --ticks 5 --screenshots 6",
    ] {
        let outcome = folder.run(arguments);
        assert_eq!(
            (outcome.code, outcome.stdout.as_str()),
            (2, ""),
            "{arguments}"
        );
    }
    assert_eq!(
        folder.run("--version").stdout,
        format!("vitrine {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn bench_counts_what_each_frame_draws() {
    let folder = Folder::new().with("lane-runner");
    let bench =
        |flags: &str| folder.run(&format!("bench lane-runner.wasm --scene planted {flags}"));
    let report = bench("--ticks 4 --cpus 1").passed();
    assert_eq!(
        json!([report["width"], report["cpus"], report["budget_ms"]]),
        json!([800, 1, 16.0])
    );
    // The craft's four parts and three gems; with them, two rails and 30 strips of floor are drawn:
    // 28 in view, and two more whose bounding spheres are.
    assert_eq!(report["drawn"], json!({"mean": 7.0, "max": 7}));
    assert_eq!(
        json!([report["commands"]["max"], report["triangles"]["max"]]),
        json!([1, 12 * 39])
    );
    assert!((1..=4).contains(&report["slowest_tick"].as_u64().unwrap()));
    assert_eq!(
        bench("--ticks 4 --no-batch").passed()["commands"]["max"],
        39
    );
    assert_eq!([bench("--ticks 0").code, bench("--cpus 0").code], [2, 2]);
}
