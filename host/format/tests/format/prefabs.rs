//! Prefab files.

use vitrine_format::*;

use crate::messages;

fn parse(fields: &str) -> Result<Prefab, FileErrors> {
    Prefab::parse(
        "hut.vprefab",
        format!(r#"{{"veduta":"prefab/1",{fields}}}"#).as_bytes(),
    )
}

#[test]
fn a_prefab_is_read_whole() {
    let prefab = parse(
        r#""footprint":[4,1024],"tags":["home"],"rules":{"biomes":["wood"],"min_distance":{"home":2.5}},
        "entities":[{"name":"door","kind":"dor","parent":"wall"},{"name":"wall","kind":"static"}]"#,
    )
    .unwrap();
    assert_eq!((&*prefab.name, prefab.footprint), ("hut", [4.0, 1024.0]));
    assert_eq!([&prefab.tags, &prefab.biomes], [&["home"], &["wood"]]);
    assert_eq!(
        (prefab.min_distance["home"], prefab.entities[0].parent),
        (2.5, Some(1))
    );
    assert_eq!(
        messages(prefab.check_kinds(&["door"])),
        [r#"entities[0].kind: unknown kind "dor"; did you mean "door"?"#]
    );
}

#[test]
fn all_of_a_prefabs_errors_come_together() {
    assert_eq!(
        messages(parse(
            r#""tags":["a","a"],"entities":[{"name":"a","kind":"camera"},{"name":"b","kind":"light","parent":"b"},3]"#
        )),
        [
            "footprint: is required",
            "tags[1]: is already in the list",
            "entities[0].kind: the kinds `camera` and `light` belong in a scene, and not in a prefab",
            "entities[1].kind: the kinds `camera` and `light` belong in a scene, and not in a prefab",
            "entities[1].parent: makes the entity its own ancestor",
            "entities[2]: must be an object, not 3",
        ]
    );
}
