//! The sample `ember`. Its scenarios are among the goldens.

use super::has_runtime;
use crate::support::*;

#[test]
fn it_survives_fuzzing_from_its_title_and_from_its_ending() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new().with("ember");
    let report = folder.run("fuzz ember.wasm --ticks 6000").passed();
    assert_eq!(report["invariants"][1], "hero_is_free");
    let won = sample_folder("ember").join("tests/scenarios/won.scenario.json");
    let report = folder
        .run_with("fuzz ember.wasm --ticks 2000 --scenario", [won])
        .passed();
    assert!(report["deepest"].as_u64() > Some(4000), "{report}");
}
