//! The sample `crates`.

use super::has_runtime;
use crate::support::*;

#[test]
fn its_scenarios_pass_and_one_of_them_wins() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new().with("crates");
    let wins = ["moves", "steps", "topple", "won"].map(|name| {
        let file = sample_folder("crates").join(format!("tests/scenarios/{name}.scenario.json"));
        let command = "simulate crates.wasm --sheet false --scenario";
        folder.run_with(command, [file]).passed()["events"]["won"].as_u64()
    });
    assert_eq!(wins, [None, None, None, Some(1)]);
}

#[test]
fn it_survives_fuzzing_among_fallen_crates() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new().with("crates");
    let topple = sample_folder("crates").join("tests/scenarios/topple.scenario.json");
    let report = folder
        .run_with("fuzz crates.wasm --ticks 2000 --scenario", [topple])
        .passed();
    assert_eq!(report["invariants"][1], "hero_is_above_ground");
    assert!(report["deepest"].as_u64() > Some(300), "{report}");
}
