//! The bounds of every shape, worked out on paper.

use proptest::{prelude::*, test_runner::RngSeed};
use vitrine_assets::{AssetLimits, Assets, Model};
use vitrine_format::Aabb;

use crate::support::build_within;

fn assets(pivot: &str, parts: &str, vertices: u64) -> Result<Assets, String> {
    let text = format!("{{\"vitrine\":\"model/1\",\"pivot\":\"{pivot}\",\"parts\":[\n{parts}]}}");
    build_within(
        &[("models/m.vmodel", text.as_bytes())],
        AssetLimits {
            vertices,
            texels: 0,
            ..AssetLimits::default()
        },
    )
}

fn build(pivot: &str, parts: &str, vertices: u64) -> Result<Model, String> {
    Ok(Model::clone(
        assets(pivot, parts, vertices)?.model("m").unwrap(),
    ))
}

#[track_caller]
fn check(pivot: &str, parts: &str, min: [f32; 3], max: [f32; 3]) {
    assert_eq!(
        build(pivot, parts, 10_000).unwrap().bounds,
        Aabb { min, max }
    );
}

#[test]
fn each_shape_has_its_bounds() {
    check(
        "",
        r#"{"shape":"box","size":[1,1,0.02]}"#,
        [-0.5, -0.5, -0.01],
        [0.5, 0.5, 0.01],
    );
    check(
        "",
        r#"{"shape":"plane","size":[2,6]}"#,
        [-1.0, 0.0, -3.0],
        [1.0, 0.0, 3.0],
    );
    check(
        "",
        r#"{"shape":"sphere","radius":0.6}"#,
        [-0.6; 3],
        [0.6; 3],
    );
    // A triangle with one corner on +Z.
    let half_side = 3f32.sqrt();
    let prism = r#"{"shape":"cylinder","radius":2,"height":3,"segments":3}"#;
    check("", prism, [-half_side, -1.5, -1.0], [half_side, 1.5, 2.0]);
    let cone = r#"{"shape":"lathe","profile":[[2,1],[0,4]],"segments":4}"#;
    check("", cone, [-2.0, 1.0, -2.0], [2.0, 4.0, 2.0]);
    let wedge = r#"{"shape":"extrude","profile":[[1,1],[3,1],[1,2]],"depth":4}"#;
    check("", wedge, [1.0, 1.0, -2.0], [3.0, 2.0, 2.0]);
}

#[test]
fn a_part_is_scaled_then_turned_about_z_x_and_y_then_moved() {
    // x 2..6, y 1..2, z ±2; after Z: x -2..-1, y 2..6; after X: y ±2, z 2..6; after Y: x 2..6, z 1..2.
    let part = r#"{"shape":"extrude","profile":[[1,1],[3,1],[1,2]],"depth":4,
        "scale":[2,1,1],"rotation_deg":[90,90,90],"position":[10,0,0]}"#;
    check("", part, [12.0, -2.0, 1.0], [16.0, 2.0, 2.0]);
    let diamond = r#"{"shape":"box","size":[2,2,2],"rotation_deg":[0,45,0]}"#;
    let reach = 2f32.sqrt();
    check("", diamond, [-reach, -1.0, -reach], [reach, 1.0, reach]);
}

#[test]
fn mirrors_come_before_the_pivot() {
    let parts = r#"{"shape":"box","size":[2,2,2],"position":[3,5,7],"material":"wood"},
        {"shape":"mirror","axis":"x","of":0},
        {"shape":"mirror","axis":"z","of":1,"material":"tin"}"#;
    check("origin", parts, [-4.0, 4.0, -8.0], [4.0, 6.0, 8.0]);
    check("center", parts, [-4.0, -1.0, -8.0], [4.0, 1.0, 8.0]);
    check("bottom-center", parts, [-4.0, 0.0, -8.0], [4.0, 2.0, 8.0]);
    assert_eq!(assets("", parts, 72).unwrap().vertex_count(), 72);
    assert_eq!(
        build("", parts, 71).unwrap_err(),
        "assets/models/m.vmodel:4:9: parts[2]: takes the project's models past the 71 vertices allowed; \
         use fewer or simpler parts"
    );
}

#[test]
fn a_vertex_that_overflows_is_refused() {
    let error = build(
        "",
        r#"{"shape":"box","size":[1e30,1,1],"scale":[1e30,1,1]}"#,
        24,
    );
    assert_eq!(
        error.unwrap_err(),
        "assets/models/m.vmodel:2:1: parts[0]: a vertex does not fit a 32-bit float; make the part smaller"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn bounds_are_tight_and_the_limit_counts_what_is_built(
        turn in [-400f32..400.0, -400f32..400.0, -400f32..400.0],
        segments in 3..20,
        rings in 2..9,
    ) {
        let parts = format!(
            r#"{{"shape":"sphere","radius":1,"segments":{segments},"rings":{rings},"rotation_deg":{turn:?}}},
            {{"shape":"cylinder","radius":1,"height":3,"segments":{segments},"position":[1,2,3]}}"#
        );
        let mesh = build("bottom-center", &parts, 10_000).unwrap();
        let vertices = || mesh.parts.iter().flat_map(|part| &part.mesh.positions);
        for axis in 0..3 {
            prop_assert_eq!(vertices().map(|v| v[axis]).reduce(f32::min), Some(mesh.bounds.min[axis]));
            prop_assert_eq!(vertices().map(|v| v[axis]).reduce(f32::max), Some(mesh.bounds.max[axis]));
        }
        let count = assets("", &parts, 10_000).unwrap().vertex_count();
        prop_assert!(count >= vertices().count() as u64);
        prop_assert!(build("", &parts, count).is_ok());
        prop_assert!(build("", &parts, count - 1).is_err());
    }
}
