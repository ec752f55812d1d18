//! What a stranger's game can make a server do.

use std::process::Command;

use serde_json::{Value, json};
use vitrine_format::Hash;

use crate::support::*;

fn false_hash() -> Value {
    json!(Hash::of(b""))
}

fn verified(folder: &Folder, flags: &str) -> Value {
    folder
        .run(&format!("verify g.wasm run.json {flags}"))
        .report["recordings"][0]
        .take()
}

#[cfg(target_os = "linux")]
#[test]
fn a_store_past_the_memory_traps_where_addresses_rise() {
    for address in [0x2_0000u32, 0x2000_0000, 0xffff_fff0] {
        let source = format!("(func $game.update (i32.store (i32.const {address}) (i32.const 1)))");
        let folder = Folder::new().with_guest(json!({}), &source);
        let mut command = Command::new("setarch");
        command.args(["-L", env!("CARGO_BIN_EXE_vitrine")]);
        let outcome = folder.run_program(command, "simulate g.wasm --ticks 1", [""; 0]);
        if outcome.stderr.starts_with("setarch") {
            return skip(&outcome.stderr);
        }
        assert_eq!(
            outcome.report["failure"]["kind"], "trap",
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn each_page_that_is_written_costs_fuel_in_an_observation_too() {
    let fuel = |export: &str, step: u32| {
        let source = format!(
            "(memory $memory 100)
            (func $touch (local $n i32)
              (loop $again
                (i32.store (i32.add (i32.const 0x20000) (i32.mul (local.get $n) (i32.const {step}))) (i32.const 1))
                (br_if $again (i32.ne (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 1000)))))
            {export}"
        );
        let manifest = json!({"vitrine": "project/1", "name": "g", "invariants": ["fine"]});
        let folder = Folder::new().with_guest(
            json!({"invariants": ["fine"], "files": {"vitrine.json": manifest}}),
            &source,
        );
        verified(folder.record(3), "")["fuel"].as_u64().unwrap()
    };
    // The same instructions write to 1 page or to 1000, in each of 3 ticks or 4 checks.
    for (export, times) in [
        ("(func $game.update (call $touch))", 3),
        (
            "(func $game.holds (param i32) (result i32) (call $touch) (i32.const 1))",
            4,
        ),
    ] {
        assert_eq!(
            fuel(export, 4096) - fuel(export, 0),
            // A longer constant is one more byte to start.
            times * 999 * 1000 + 1,
            "{export}"
        );
    }
}

#[test]
fn a_slow_replay_ends_as_system_at_the_deadline() {
    let folder = Folder::new().with_guest(
        json!({}),
        "(func $game.update (loop $forever (br $forever)))",
    );
    folder.write(
        "limits.json",
        r#"{"vitrine": "limits/1", "fuel": 4000000000000000}"#,
    );
    folder
        .record_as(1, &false_hash())
        .run("describe g.wasm")
        .passed();
    let outcome = folder.run("verify g.wasm run.json --limits limits.json --deadline 1");
    // On a busy machine the load may be what is late.
    let report = &outcome.report;
    let kinds = [
        &report["recordings"][0]["rejection"]["kind"],
        &report["failure"]["kind"],
    ];
    assert!(
        outcome.code == 1 && kinds.contains(&&json!("system")),
        "{report}"
    );
}

#[test]
fn a_recording_ends_where_the_game_quits() {
    let source =
        "(func $game.update (if (i64.eq (call $run.tick) (i64.const 4)) (then (call $run.quit))))";
    let folder = Folder::new().with_guest(json!({}), source);
    assert_eq!(verified(folder.record(4), "")["ok"], true);
    let rejection = verified(folder.record(5), "")["rejection"].take();
    assert_eq!(rejection["kind"], "forbidden");
    assert!(
        rejection.to_string().contains("quit at tick 4"),
        "{rejection}"
    );
}

#[test]
fn a_value_that_is_not_there_passes_nothing() {
    let folder = Folder::new().with_guest(
        json!({"entities": [{"name": "hero", "kind": "static"}]}),
        "",
    );
    folder.record(1);
    for (entity, path, kind) in [
        ("hero", "position.x", None),
        ("herro", "position.x", Some("value")),
        ("hero", "state.score", Some("value")),
    ] {
        let rules =
            json!({"vitrine": "rules/1", "values": {"score": {"entity": entity, "path": path}}});
        let found = verified(
            folder.write("rules.json", rules.to_string()),
            "--rules rules.json",
        );
        assert_eq!(
            (found["rejection"]["kind"].as_str(), &found["ok"]),
            (kind, &json!(kind.is_none())),
            "{found}"
        );
    }
}

#[test]
fn a_manifest_cannot_raise_its_own_pixel_budget() {
    // A rectangle of 2000 by 2000 is two triangles, each with 4,000,000 pixels in its bounds.
    let source = r#"(data (i32.const 16) "\01\00\00\00\00\00\00\00\00\00\00\00\00\00\fa\44\00\00\fa\44\ff\ff\ff\ff")
        (func $game.draw (call $draw.overlay (i32.const 16) (i32.const 6) (str "")))"#;
    let manifest = json!({"vitrine": "project/1", "name": "g", "resolution": [2000, 2000]});
    let folder = Folder::new().with_guest(json!({"files": {"vitrine.json": manifest}}), source);
    let within = |pixels: u64| {
        folder.write(
            "limits.json",
            json!({"vitrine": "limits/1", "covered_pixels": pixels}).to_string(),
        );
        folder.run("render g.wasm --limits limits.json --out a.png")
    };
    within(8_000_000).passed();
    within(7_999_999).refused(&["covered_pixels"]);
}
