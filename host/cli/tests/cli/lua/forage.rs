//! The sample `forage`.

use serde_json::Value;

use super::has_runtime;
use crate::support::*;

/// The mushroom that the walker picks first.
const FIRST: &str = "place_first_mushroom";

fn play(folder: &Folder, scenario: &str) -> Vec<Value> {
    let path = sample_folder("forage").join(format!("tests/scenarios/{scenario}.scenario.json"));
    folder
        .run_with(
            "simulate forage.wasm --sheet false --out run --scenario",
            [path],
        )
        .passed();
    lines(&folder.read("run/trace.jsonl"))
}

fn has(tick: &Value, name: &str) -> bool {
    let mut entities = tick["entities"].as_array().unwrap().iter();
    entities.any(|entity| entity["name"] == name)
}

#[test]
fn a_pick_is_remembered_after_a_long_walk_and_on_the_next_visit() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new().with("forage");
    let ticks = play(&folder, "there-and-back");
    // The mushroom's chunk goes, and comes back without it.
    let mut seen: Vec<_> = ticks
        .iter()
        .map(|tick| (has(tick, "chunk_0_n1_ground"), has(tick, FIRST)))
        .collect();
    seen.dedup();
    assert_eq!(
        seen,
        [(true, true), (true, false), (false, false), (true, false)]
    );

    let ticks = play(&folder, "next-visit");
    assert!(has(&ticks[0], "chunk_0_n1_ground") && !has(&ticks[0], FIRST));
}

#[test]
fn a_world_that_is_named_as_a_scene_gets_a_hint() {
    if !has_runtime() {
        return;
    }
    let outcome = Folder::new()
        .with("forage")
        .run("simulate forage.wasm --scene countryside");
    outcome.refused(&["unknown scene", "--world"]);
}
