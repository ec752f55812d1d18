//! `vitrine snapshot`, `diff`, `doctor` and `--limits`.

use serde_json::json;
use vitrine_format::Hash;

use crate::support::*;

const INPUT: &str = r#"[{"tick": 9, "press": ["right"]}, {"tick": 140, "release": ["right"], "press": ["select"]}]"#;

fn chaos() -> Folder {
    let folder = Folder::new().with("testbed");
    folder.write("input.json", INPUT);
    folder
        .run("snapshot testbed.wasm --scene chaos --tick 120 --input input.json --out kept")
        .passed();
    folder
}

#[test]
fn a_snapshot_restores_in_a_new_process_on_any_host() {
    let folder = chaos();
    folder
        .run("simulate testbed.wasm --scene chaos --ticks 160 --input input.json --out straight")
        .passed();
    let rest: String = folder
        .read("straight/trace.jsonl")
        .split_inclusive('\n')
        .skip(121)
        .collect();
    for engine in ["cranelift", "pulley"] {
        let command = "snapshot testbed.wasm --restore kept --ticks 40 --input input.json --out rest.jsonl --engine";
        let outcome = folder.run_on_host(command, [engine]);
        assert!(
            !outcome.stderr.contains("starting"),
            "init ran again: {}",
            outcome.stderr
        );
        let report = outcome.passed();
        assert_eq!(
            (&report["from_tick"], &report["to_tick"]),
            (&json!(120), &json!(160))
        );
        assert_eq!(
            (&report["events"]["state"], &report["events"]["scene_load"]),
            (&json!(40), &json!(1))
        );
        assert_eq!(report["trace_hash"], Hash::of(rest.as_bytes()).to_string());
        assert_eq!(
            folder.run("diff straight rest.jsonl").passed(),
            json!({"ok": true, "same": true, "ticks": 40})
        );
    }
    let held = folder
        .run("snapshot testbed.wasm --restore kept --ticks 19")
        .passed();
    assert_eq!(
        held["trace_hash"],
        Hash::of(
            rest.split_inclusive('\n')
                .take(19)
                .collect::<String>()
                .as_bytes()
        )
        .to_string()
    );
}

#[test]
fn a_snapshot_of_another_build_or_a_damaged_one_is_refused() {
    let folder = chaos().with("coins");
    folder
        .run("snapshot coins.wasm --restore kept")
        .refused(&["\"testbed\"", "\"coins\""]);
    folder.copy(&sample_folder("testbed").join("assets"), "rebuilt/assets");
    folder.write(
        "rebuilt/vitrine.json",
        r#"{"vitrine": "project/1", "name": "testbed"}"#,
    );
    let made_by = Hash::of(&sample("testbed")).to_string();
    folder
        .run("snapshot testbed.wasm --project rebuilt --restore kept")
        .refused(&[&made_by]);

    let good = std::fs::read(folder.path("kept")).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    for (bytes, words) in [
        (Vec::new(), "not a Vitrine snapshot"),
        (good[..20].to_vec(), "ends early"),
        (good[..good.len() - 1].to_vec(), "truncated"),
        (changed(good.len() / 2), "damaged"),
        (changed(8), "format 3"),
    ] {
        folder
            .write("bad", bytes)
            .run("snapshot testbed.wasm --restore bad")
            .refused(&["bad: ", words]);
    }
    folder.write("small.json", r#"{"memory_bytes": 1300000}"#);
    folder
        .run("snapshot testbed.wasm --restore kept --limits small.json")
        .refused(&["memory_bytes"]);
}

#[test]
fn diff_names_the_first_tick_entity_and_field_with_both_values() {
    let folder = Folder::new().with("lane-runner");
    folder.write("left.json", r#"[{"tick": 4, "press": ["left"]}]"#);
    folder
        .run("simulate lane-runner.wasm --ticks 9 --out a")
        .passed();
    folder
        .run("simulate lane-runner.wasm --ticks 9 --out b --input left.json")
        .passed();
    let outcome = folder.run("diff a b");
    let expected = json!({"ok": true, "same": false, "ticks": 4, "tick": 4,
        "entity": {"id": 1, "name": "craft"}, "field": "position[0]", "a": 0, "b": -0.036});
    assert_eq!((outcome.code, outcome.report), (3, expected));

    let a = folder.read("a/trace.jsonl");
    let against = |b: String| folder.write("b.jsonl", b).run("diff a b.jsonl");
    against(format!("\u{feff}{}\r\n", a.replace('\n', "\r\n"))).passed();
    for (b, note) in [
        (
            a.replacen("[-0,", "[0,", 1),
            "tick 0: entity \"hull\" rotation_deg[0] is -0 in A and 0 in B",
        ),
        (
            a.replace("\"steps\":7,", ""),
            "tick 7: entity \"craft\" state.steps is 7 in A and absent in B",
        ),
        (
            a.replace("\"scene\":\"main\"", "\"scene\":\"x\""),
            "tick 0: events[0].scene is \"main\" in A",
        ),
        (
            a.split_inclusive('\n').take(6).collect(),
            "tick 6: tick is 6 in A and absent in B",
        ),
    ] {
        let outcome = against(b);
        assert!(
            outcome.code == 3 && outcome.stderr.contains(note),
            "{}",
            outcome.stderr
        );
    }
    against(a[..a.len() - 50].into()).refused(&["b.jsonl", "line 10"]);
}

#[test]
fn doctor_checks_a_game_and_fails_one_that_fails() {
    let folder = Folder::new().with("coins");
    let report = folder.run("doctor coins.wasm --json --ticks 60").passed();
    let game = &report["game"];
    let checks: Vec<_> = game["checks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|check| json!([check["name"], check["ok"]]))
        .collect();
    assert_eq!(
        json!(checks),
        json!([
            ["run", true],
            ["engines", true],
            ["rewind", true],
            ["sounds", true]
        ])
    );
    assert!(
        game["imports"]
            .as_array()
            .unwrap()
            .contains(&json!("vitrine:game/saves@1.1.0"))
    );
    let limits = game["limits"].as_array().unwrap();
    assert_eq!(
        limits.len(),
        folder.run("describe coins.wasm").passed()["limits"]
            .as_object()
            .unwrap()
            .len()
    );
    let used = |name: &str| {
        limits.iter().find(|limit| limit["name"] == name).unwrap()["used"]
            .as_u64()
            .unwrap()
    };
    assert_eq!(
        [
            used("entities"),
            used("hierarchy_depth"),
            used("json_depth")
        ],
        [16, 1, 2]
    );

    // What it reports as used is exactly enough.
    for name in [
        "fuel",
        "observation_fuel",
        "depth",
        "state_bytes",
        "run_fuel",
    ] {
        let with = |value: u64| {
            folder.write("limits.json", json!({name: value}).to_string());
            folder.run("doctor coins.wasm --ticks 60 --limits limits.json")
        };
        assert_eq!(with(used(name)).code, 0, "{name}");
        let short = with(used(name) - if name == "run_fuel" { 20_000 } else { 1 });
        assert!(
            short.code != 0 && short.stdout.contains(&format!("`{name}`")),
            "{name}: {}",
            short.stdout
        );
    }
    let alone = folder.run("doctor");
    assert!(
        alone.code == 0 && alone.stdout.contains("wasm target") && !alone.stdout.contains("Limits")
    );
}

#[test]
fn a_limits_file_is_checked_like_any_other() {
    let folder = Folder::new().with("coins");
    folder.write(
        "limits.json",
        "{\"vitrine\": \"limits/1\",\n\"fule\": 5, \"depth\": -1}",
    );
    let words = ["limits.json:2:1", "\"fuel\"", "limits.json:2:21"];
    folder
        .run("simulate coins.wasm --limits limits.json")
        .refused(&words);
}

#[test]
fn doctor_starts_as_a_scenario_does_and_indents_a_message() {
    let source = r#"(func $game.update
        (call $saves.read (str "key") (i32.const 16))
        (if (i32.eqz (i32.load8_u (i32.const 16))) (then (call $log.fail (str "no key\nin f")))))"#;
    let folder = Folder::new().with_guest(json!({}), source);
    let alone = folder.run("doctor g.wasm --ticks 2");
    let indented = format!("no key\n{:23}in f\n", "");
    assert_eq!(alone.code, 3);
    assert!(alone.stdout.contains(&indented), "{}", alone.stdout);
    assert!(alone.stdout.contains("lua runtime"));

    let scenario =
        json!({"vitrine": "scenario/1", "scene": "main", "ticks": 1, "saves": {"key": []}});
    folder.write("s.json", scenario.to_string());
    (folder.run("doctor g.wasm --ticks 2 --scenario s.json --json")).passed();
}
