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
    assert_eq!(
        folder.run_with(command, [&won]).passed()["events"]["beacon"],
        3
    );
    let report = folder
        .run_with("fuzz ember.wasm --ticks 2000 --scenario", [won])
        .passed();
    assert!(report["deepest"].as_u64() > Some(4000), "{report}");
}

#[test]
fn slips_in_kinds_tags_and_options_are_warned_of_and_resting_on_a_slope_is_no_overlap() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new();
    folder.copy(&sample_folder("ember"), ".");
    folder.write(
        "main.lua",
        r#"kinds.Spark, kinds.hero = {}, {}
        invariant("hero_is_free", function() return not scene.find("hero"):touching("solid") end)
        function kinds.hero.update(me)
          me.hitbox = { -4.9, -6.9, 4.9, 7 }
          me:slide(93.7, -50, { topdown = false })
          me:touching("Hazard")
          if me:touching("spark") then trace("passes") end
        end"#,
    );
    let outcome = folder.run("simulate . --scene level1 --ticks 200 --sheet false");
    for warning in [
        r#"call the kind "Spark" "spark""#,
        r#"nothing has the tag "Hazard"; did you mean "hazard"?"#,
        r#"main.lua:5: there is no option "topdown""#,
    ] {
        assert_eq!(
            outcome.stderr.matches(warning).count(),
            1,
            "{}",
            outcome.stderr
        );
    }
    // The sparks are no entities here, but their objects have shapes.
    assert!(outcome.passed()["events"]["passes"].as_u64() > Some(0));
}

#[test]
fn a_slip_for_an_entity_s_tag_is_warned_of_without_a_map() {
    if !has_runtime() {
        return;
    }
    let folder = Folder::new();
    folder.copy(&sample_folder("ember"), ".");
    folder.write(
        "assets/scenes/bare.scene.json",
        r#"{"vitrine": "scene/1", "camera": "2d", "entities": [
          {"name": "hero", "kind": "hero"},
          {"name": "gate", "kind": "static", "tags": ["locked"]}
        ]}"#,
    );
    folder.write(
        "main.lua",
        r#"kinds.spark, kinds.hero = {}, {}
        invariant("hero_is_free", function() return true end)
        function kinds.hero.update(me)
          me.hitbox = { -1, -1, 1, 1 }
          me:touching("locked")
          me:touching("lokced")
          me:touching("unrelated")
        end"#,
    );
    let outcome = folder.run("simulate . --scene bare --ticks 3 --sheet false");
    let warning = r#"nothing has the tag "lokced"; did you mean "locked"?"#;
    assert!(outcome.stderr.contains(warning), "{}", outcome.stderr);
    assert_eq!(outcome.stderr.matches("nothing has the tag").count(), 1);
    outcome.passed();
}
