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
