//! The triangles, normals and texture coordinates of model files.

use std::{f32::consts::PI, sync::Arc};

use proptest::{prelude::*, test_runner::RngSeed};
use vitrine_assets::{Assets, Material, Mesh, Part};

use crate::support::*;

fn file(fields: &str, parts: &str) -> Vec<u8> {
    format!(r#"{{"vitrine":"model/1",{fields}"parts":[{parts}]}}"#).into()
}

fn assets(fields: &str, parts: &str) -> Result<Assets, String> {
    build(&[("models/m.vmodel", &file(fields, parts))])
}

/// The last part.
fn mesh_with(fields: &str, parts: &str) -> Arc<Mesh> {
    assets(fields, parts)
        .unwrap()
        .model("m")
        .unwrap()
        .parts
        .last()
        .unwrap()
        .mesh
        .clone()
}

fn mesh(parts: &str) -> Arc<Mesh> {
    mesh_with("", parts)
}

/// The coordinates of the vertices at `position` whose normal is about `normal`, by rising u.
fn uvs_at(mesh: &Mesh, position: [f32; 3], normal: [f32; 3]) -> Vec<[f32; 2]> {
    let near = |a: [f32; 3], b: [f32; 3]| (0..3).all(|axis| (a[axis] - b[axis]).abs() < 1e-4);
    let found = (0..mesh.uvs.len())
        .filter(|&i| near(mesh.positions[i], position) && near(mesh.normals[i], normal));
    let mut uvs: Vec<_> = found.map(|i| mesh.uvs[i]).collect();
    uvs.sort_by(|a, b| a[0].total_cmp(&b[0]));
    uvs
}

#[test]
fn solids_are_closed_and_face_outwards_however_they_are_placed() {
    for (shape, count, expected) in [
        (r#""box","size":[1,2,3]"#, 12, 6.0),
        (r#""cylinder","radius":1,"height":3,"segments":4"#, 16, 6.0),
        (r#""sphere","radius":3,"segments":4,"rings":2"#, 8, 36.0),
        (
            r#""lathe","segments":4,"profile":[[0,0],[1,0],[0,3]]"#,
            8,
            2.0,
        ),
        (
            r#""lathe","segments":4,"profile":[[0,3],[1,0],[0,0]]"#,
            8,
            2.0,
        ),
        (
            r#""lathe","segments":4,"profile":[[1,0],[1,1],[2,1],[2,0],[1,0]]"#,
            32,
            6.0,
        ),
        (
            r#""extrude","depth":2,"profile":[[0,0],[1,0],[2,0],[2,2],[1,1],[0,2]]"#,
            20,
            6.0,
        ),
        (
            r#""extrude","depth":2,"profile":[[0,1],[0,2],[2,0],[1,0],[0,0]]"#,
            16,
            4.0,
        ),
    ] {
        for (rest, sign) in [
            ("}", 1.0),
            (r#","scale":[-1,1,1],"rotation_deg":[10,20,30]}"#, 1.0),
            (r#","flip_normals":true}"#, -1.0),
            (r#"},{"shape":"mirror","axis":"y","of":0}"#, 1.0),
            (
                r#","flip_normals":true},{"shape":"mirror","axis":"x","of":0},{"shape":"mirror","axis":"z","of":1}"#,
                -1.0,
            ),
        ] {
            let part = format!(r#"{{"shape":{shape}{rest}"#);
            let mesh = mesh(&part);
            assert_eq!(
                (triangles(&mesh).count(), is_closed(&mesh)),
                (count, true),
                "{part}"
            );
            assert_near([volume(&mesh)], [sign * expected], 1e-3);
            assert_normals_face_front(&mesh);
        }
    }
}

#[test]
fn open_shapes_face_up_or_by_their_profile() {
    assert_eq!(
        mesh(r#"{"shape":"plane","size":[1,1]}"#).normals,
        [[0.0, 1.0, 0.0]; 4]
    );
    for (profile, normal) in [("[[1,0],[1,1]]", 1.0), ("[[1,1],[1,0]]", -1.0)] {
        let tube = mesh(&format!(r#"{{"shape":"lathe","profile":{profile}}}"#));
        assert!(!uvs_at(&tube, [0.0, 0.0, 1.0], [0.0, 0.0, normal]).is_empty());
    }
}

#[test]
fn edges_up_to_the_smooth_angle_share_normals() {
    // The sides of twelve segments meet at exactly 30 degrees.
    let cylinder = r#"{"shape":"cylinder","radius":1,"height":2,"segments":12}"#;
    let is_round = |fields| {
        !uvs_at(
            &mesh_with(fields, cylinder),
            [0.0, 1.0, 1.0],
            [0.0, 0.0, 1.0],
        )
        .is_empty()
    };
    assert!(is_round("") && !is_round(r#""smooth_angle_deg":29.99,"#));
    // Weighting by angle makes up for faces that have two triangles at a corner.
    let cube = mesh_with(
        r#""smooth_angle_deg":90,"#,
        r#"{"shape":"box","size":[2,4,8]}"#,
    );
    for (position, normal) in cube.positions.iter().zip(&cube.normals) {
        assert_near(
            *normal,
            position.map(|value| value.signum() / 3f32.sqrt()),
            1e-6,
        );
    }
}

#[test]
fn box_and_planar_coordinates_are_in_scaled_metres() {
    let block = mesh(r#"{"shape":"box","size":[1,4,6],"scale":[2,1,1]}"#);
    for (position, normal, uv) in [
        ([1.0, -2.0, -3.0], [1.0, 0.0, 0.0], [6.0, 4.0]),
        ([-1.0, -2.0, 3.0], [-1.0, 0.0, 0.0], [6.0, 4.0]),
        ([1.0, 2.0, 3.0], [0.0, 1.0, 0.0], [2.0, 6.0]),
        ([1.0, -2.0, -3.0], [0.0, -1.0, 0.0], [2.0, 6.0]),
        ([1.0, -2.0, 3.0], [0.0, 0.0, 1.0], [2.0, 4.0]),
        ([-1.0, -2.0, -3.0], [0.0, 0.0, -1.0], [2.0, 4.0]),
    ] {
        assert_eq!(uvs_at(&block, position, normal), [uv]);
    }
    let card = mesh(r#"{"shape":"box","size":[2,4,1],"uv":"planar","rotation_deg":[0,180,0]}"#);
    assert_eq!(
        uvs_at(&card, [-1.0, -2.0, 0.5], [0.0, 0.0, 1.0]),
        [[2.0, 4.0]]
    );
}

#[test]
fn round_coordinates_have_their_seam_at_the_back() {
    let cylinder = mesh(r#"{"shape":"cylinder","radius":2,"height":3}"#);
    let seam = uvs_at(&cylinder, [0.0, -1.5, -2.0], [0.0, 0.0, -1.0]);
    assert_near(seam[0], [0.0, 3.0], 1e-5);
    assert_near(seam[1], [4.0 * PI, 3.0], 1e-5);
    assert_eq!(
        uvs_at(&cylinder, [0.0, 1.5, 0.0], [0.0, 1.0, 0.0]),
        [[2.0, 2.0]]
    );
    let sphere = mesh(r#"{"shape":"sphere","radius":2}"#);
    assert_near(
        uvs_at(&sphere, [2.0, 0.0, 0.0], [1.0, 0.0, 0.0])[0],
        [3.0 * PI, PI],
        1e-5,
    );
    let pole = uvs_at(&sphere, [0.0, 2.0, 0.0], [0.0, 1.0, 0.0]);
    assert_eq!(pole.len(), 16);
    assert_near(pole[0], [PI / 8.0, 0.0], 1e-5);
}

#[test]
fn levels_halve_steps_or_borrow_another_model() {
    let lod = r#""draw_distance":9,"lod":[{"distance":1},{"distance":2},{"distance":3,"model":"m"},{"distance":4,"model":"gone"}],"#;
    let parts =
        r#"{"shape":"sphere","radius":1,"segments":13,"rings":5},{"shape":"plane","size":[1,1]}"#;
    let assets = assets(lod, parts).unwrap();
    let model = assets.model("m").unwrap();
    let counts = |parts: &[Part]| {
        parts
            .iter()
            .map(|part| triangles(&part.mesh).count())
            .collect::<Vec<_>>()
    };
    let levels: Vec<_> = model
        .levels
        .iter()
        .map(|level| counts(&level.parts))
        .collect();
    assert_eq!(
        levels,
        [
            vec![2 * 7 * 2, 2],
            vec![2 * 3, 2],
            vec![2 * 13 * 4, 2],
            vec![]
        ]
    );
    assert!(Arc::ptr_eq(
        &model.parts[1].mesh,
        &model.levels[1].parts[1].mesh
    ));
    assert_eq!(
        (model.levels[3].distance, model.draw_distance),
        (4.0, Some(9.0))
    );
}

#[test]
fn a_part_has_its_own_material_the_default_or_none() {
    let parts = r#"{"shape":"box","size":[1,1,1]},{"shape":"mirror","axis":"x","of":0,"material":"red"},
        {"shape":"mirror","axis":"y","of":1},{"shape":"mirror","axis":"y","of":1,"material":"gone"}"#;
    let red = br##"{"vitrine":"material/1","albedo":"#ff0000","texture":"gone"}"##;
    let assets = build(&[
        ("models/m.vmodel", &file("", parts)),
        ("materials/red.vmat", red),
    ])
    .unwrap();
    let found: Vec<_> = assets
        .model("m")
        .unwrap()
        .parts
        .iter()
        .map(|part| part.material.as_deref())
        .collect();
    let red = assets.material("red").unwrap();
    assert_eq!(
        found,
        [None, Some(&**red), Some(&**red), Some(&Material::default())]
    );
    assert_eq!(
        (red.albedo.direct, &red.texture),
        ([1.0, 0.0, 0.0, 1.0], &None)
    );
}

#[test]
fn mirrors_cannot_multiply_work_without_limit() {
    let mirrors = r#",{"shape":"mirror","axis":"x","of":0}"#.repeat(500);
    let sphere = r#"{"shape":"sphere","radius":1,"segments":256,"rings":128}"#;
    assert_refused(
        assets("", &format!("{sphere}{mirrors}")),
        "parts[61]: takes the project's models past the 4000000 vertices",
    );
    let arc: Vec<_> = (0..1024).map(|x| [x, x * x]).collect();
    let slab = format!(r#"{{"shape":"extrude","depth":1,"profile":{arc:?}}}"#);
    assert_refused(
        assets("", &format!("{slab}{mirrors}")),
        "steps of work allowed",
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Small whole heights give many concave corners and collinear points.
    #[test]
    fn any_skyline_is_capped_exactly(heights in prop::collection::vec(1..4, 2..24)) {
        let mut profile: Vec<_> = (0..).zip(&heights).map(|(x, &y)| [x, y]).collect();
        profile.extend((0..heights.len() as i32).rev().map(|x| [x, 0]));
        let mesh = mesh(&format!(r#"{{"shape":"extrude","depth":2,"profile":{profile:?}}}"#));
        let expected: i32 = heights.windows(2).flatten().sum();
        prop_assert!(is_closed(&mesh));
        prop_assert_eq!(triangles(&mesh).count(), 4 * profile.len() - 4);
        assert_near([volume(&mesh)], [expected as f32], 1e-3);
        assert_normals_face_front(&mesh);
    }
}
