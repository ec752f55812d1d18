//! The sample games, from their built `.wasm`. Their scenarios hold the values to check.

use serde_json::json;
use vitrine_format::Hash;

use crate::support::*;

#[test]
fn every_scenario_of_every_sample_passes() {
    let mut played = 0;
    for name in [
        "coins",
        "draw-cost",
        "duel",
        "lane-runner",
        "reference-run",
        "testbed",
        "valley",
    ] {
        let folder = Folder::new().with(name);
        for scenario in std::fs::read_dir(sample_folder(name).join("tests/scenarios")).unwrap() {
            let command = format!("simulate {name}.wasm --out run --scenario");
            let report = folder
                .run_with(&command, [scenario.unwrap().path()])
                .passed();
            assert_ne!(report["expectations"], json!([]));
            played += 1;
        }
    }
    assert!(played >= 12, "only {played} scenarios were found");
}

#[test]
fn the_reference_run_gives_vedutas_hash_on_vedutas_files() {
    let Some(outside) = outside() else {
        return;
    };
    let veduta = outside.join("veduta");
    let folder = Folder::new().with("reference-run");
    folder.copy(&veduta.join("script/testdata/game"), "veduta");
    folder.copy(&veduta.join("template/common"), "veduta");
    let recorded =
        std::fs::read_to_string(veduta.join("testdata/golden/script_collect.hash")).unwrap();
    assert!(recorded.starts_with("96a08386"));
    for engine in ["cranelift", "pulley"] {
        let command = format!(
            "simulate reference-run.wasm --project veduta --scenario collect --engine {engine}"
        );
        assert_eq!(folder.run(&command).passed()["trace_hash"], recorded.trim());
        let trace = folder.read("out/runs/collect/trace.jsonl");
        assert_eq!(Hash::of(trace.as_bytes()).to_string(), recorded.trim());
    }
}

#[test]
fn the_lane_runner_plays_alone_in_an_empty_folder_and_then_stands_still() {
    let folder = Folder::new().with("lane-runner");
    folder.write("steer.json", r#"[{"tick": 100, "press": ["left"]}]"#);
    let report = folder
        .run("simulate lane-runner.wasm --seed 7 --ticks 151 --input steer.json --out run")
        .passed();
    assert_eq!(report["events"]["crash"], 1);
    let ticks = lines(&folder.read("run/trace.jsonl"));
    assert_ne!(ticks[90]["entities"], ticks[91]["entities"]);
    for tick in &ticks[92..=151] {
        assert_eq!(
            (&tick["entities"], &tick["events"]),
            (&ticks[91]["entities"], &json!([]))
        );
    }
}

#[test]
fn the_tour_emits_its_events_in_the_documented_order() {
    let folder = Folder::new().with("testbed");
    let scenario = sample_folder("testbed").join("tests/scenarios/tour.scenario.json");
    let outcome = folder.run_with("simulate testbed.wasm --out run --scenario", [scenario]);
    assert!(
        outcome.stderr.contains("tick 0: info: starting tour"),
        "{}",
        outcome.stderr
    );
    outcome.passed();
    let describe = |event: &serde_json::Value| {
        let subject = ["id", "name", "scene", "a"]
            .iter()
            .find_map(|key| event.get(key));
        format!("{} {}", event["event"], subject.unwrap_or(&json!("")))
            .replace('"', "")
            .trim()
            .to_owned()
    };
    let ticks: Vec<String> = lines(&folder.read("run/trace.jsonl"))
        .iter()
        .map(|tick| {
            tick["events"]
                .as_array()
                .unwrap()
                .iter()
                .map(describe)
                .collect::<Vec<_>>()
                .join(", ")
        })
        .collect();
    let expected = [
        "constructed 1, constructed 2, scene_load tour",
        "",
        "",
        "spawn 5, constructed 5, spawn 6, spawn 7, error, collision hand",
        "despawn 4, despawn 3, despawn 5, spawn 8, despawn 2",
        "save_write made, save_remove given",
        "",
        "spawn 9, spawn 10, constructed 10",
        "constructed 2, scene_load after-tour",
        "",
    ];
    assert_eq!(ticks, expected);
}
