//! The sample `ember`.

use super::has_runtime;
use crate::support::*;

#[test]
fn it_is_won_with_a_stick_and_survives_fuzzing() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new().with("ember");
    let report = folder.run("fuzz ember.wasm --ticks 6000").passed();
    assert_eq!(report["invariants"][1], "hero_is_free");
    let won = sample_folder("ember").join("tests/scenarios/won.scenario.json");
    let command = "simulate ember.wasm --sheet false --scenario";
    assert_eq!(folder.run_with(command, [&won]).passed()["events"]["beacon"], 3);
    let report = folder
        .run_with("fuzz ember.wasm --ticks 2000 --scenario", [won])
        .passed();
    assert!(report["deepest"].as_u64() > Some(4000), "{report}");
}
