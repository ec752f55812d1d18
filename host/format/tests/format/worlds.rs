//! World files, good and bad, alone and in a project.

use vitrine_format::*;

/// `fields` are on line 2.
fn project(fields: &str) -> Result<Project, FileErrors> {
    let world = format!(
        r#"{{"veduta":"world/1","camera":{{"position":[0,1,1],"look_at":[0,0,0]}},"biomes":[{{"name":"field","ground":"grass"}}],
{fields}}}"#
    );
    let hut =
        r#"{"vitrine":"prefab/1","footprint":[3,1.1],"rules":{"min_distance":{"a":1,"b":2.5}}}"#;
    let scene =
        r#"{"vitrine":"scene/1","camera":{"position":[0,1,1],"look_at":[0,0,0]},"map":"yard"}"#;
    Project::load(
        Files::new([
            (
                "vitrine.json",
                r#"{"vitrine":"project/1","name":"a","default_world":"isle"}"#,
            ),
            ("assets/worlds/isle.world.json", &world),
            ("assets/prefabs/hut.vprefab", hut),
            ("assets/scenes/inside.vscene", scene),
        ])
        .unwrap(),
    )
}

#[test]
fn defaults_depend_on_a_features_kind_and_radius() {
    let feature = |kind| {
        format!(r#"{{"name":"{kind}","kind":"{kind}","cell":[0,0],"radius":48,"height":1}}"#)
    };
    let features = ["hill", "plain", "lake", "sea"].map(feature).join(",");
    let project = project(&format!(r#""features":[{features}]"#)).unwrap();
    let world = &project.worlds["isle"];
    assert_eq!(
        (
            world.cell,
            world.chunk,
            world.extent,
            world.view,
            &*world.scene.name
        ),
        (1.0, 16, 512, 1, "isle")
    );
    let found = world
        .features
        .iter()
        .map(|it| (it.depth, it.falloff, it.roughness));
    assert!(found.eq([
        (0.0, 48, 0.2),
        (0.0, 16, 0.1),
        (2.0, 12, 0.3),
        (8.0, 6, 0.3)
    ]));
}

#[test]
fn what_is_missing_is_only_a_warning() {
    let project = project(r#""scatter":[{"prefab":"hat","density":1}]"#).unwrap();
    let warnings: Vec<_> = project
        .warnings
        .iter()
        .map(|it| (it.line, &*it.msg))
        .collect();
    let expected = [
        (1, r#"map: there is no map "yard""#),
        (1, r#"biomes[0].ground: there is no material "grass""#),
        (
            2,
            r#"scatter[0].prefab: there is no prefab "hat"; did you mean "hut"?"#,
        ),
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn what_just_fits_is_accepted() {
    project(r#""sites":[{"tag":"a","prefabs":["hut"],"spacing":6}]"#).unwrap();
    project(r#""extent":1,"places":[{"name":"a","prefab":"hut","cell":[14,-16],"rotation":90}]"#)
        .unwrap();
    project(r#""cell":3,"extent":8,"scatter":[{"prefab":"hut","density":1}]"#).unwrap();
    let fine = &project(r#""cell":0.1"#).unwrap().worlds["isle"];
    assert_eq!(
        [0.0, 1e-9, 0.3, 0.31].map(|metres| fine.cells(metres)),
        [0, 1, 3, 4]
    );
}

#[test]
fn each_rule_has_its_line_and_message() {
    for (fields, expected) in [
        (
            r#""sites":[{"tag":"a","prefabs":["hut"],"spacing":5}]"#,
            r#"32: sites[0].prefabs[0]: "hut" takes 3 cells and min_distance 3 more, but spacing is 5; raise it to 6"#,
        ),
        (
            r#""scatter":[{"prefab":"hut","density":1}]"#,
            r#"22: scatter[0].prefab: "hut" covers 3 by 2 cells, and must fit one"#,
        ),
        (
            r#""vegetation":[{"prefab":"hut","name":"a","density":1}]"#,
            "25: vegetation[0].prefab: \"hut\" covers",
        ),
        (
            r#""extent":1,"places":[{"name":"a","prefab":"hut","cell":[14,0]}]"#,
            r#"22: places[0]: "a" leaves the world, whose cells run from -16 to 15"#,
        ),
        (
            r#""cell":2"#,
            "8: cell: cell times chunk times extent is 16384 metres",
        ),
        (
            r#""entities":[{"name":"site_a","kind":"k"}]"#,
            "21: entities[0].name: names that start with site_",
        ),
        (
            r#""scatter":[{"biomes":["feld"],"prefab":"a","density":1}]"#,
            r#"23: scatter[0].biomes[0]: there is no biome "feld"; did you mean "field"?"#,
        ),
        (
            r#""features":[{"name":"a","kind":"hill","cell":[0,0],"radius":2}]"#,
            "13: features[0].height: is required",
        ),
        (
            r#""features":[{"depth":1,"name":"a","kind":"plain","cell":[0,0],"radius":2}]"#,
            "22: features[0].depth: is only for a lake or a sea",
        ),
        (
            r#""features":[{"falloff":3,"name":"a","kind":"plain","cell":[0,0],"radius":2}]"#,
            "24: features[0].falloff: must be a whole number from 0 to 2",
        ),
        (
            r#""vegetation":[{"name":"a","density":1}]"#,
            "15: vegetation[0]: needs a prefab or a model",
        ),
        (
            r#""vegetation":[{"radius":1,"name":"a","model":"a","density":1}]"#,
            "25: vegetation[0].radius: needs a cell",
        ),
        (
            r#""places":[{"name":"a","prefab":"hut","cell":[0,0]}],"vegetation":[{"name":"a","model":"a","density":1}]"#,
            r#"19: places[0].name: "a" is taken on line 2"#,
        ),
    ] {
        let errors = project(fields).unwrap_err().to_string();
        assert!(
            errors.starts_with(&format!("assets/worlds/isle.world.json:2:{expected}")),
            "{errors}"
        );
    }
}
