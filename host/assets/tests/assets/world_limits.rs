//! Worlds that ask too much are refused, with the line to blame.

use vitrine_assets::streamed::{MAX_WORK, WorldError};

use crate::{support::assert_refused, worlds::*};

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",\n")
}

#[track_caller]
fn refusal(fields: &str, more: &[(&str, &str)]) -> String {
    let assets = assets_with(&format!("{ONE_BIOME},\n{fields}"), more).unwrap();
    match assets.world("w").unwrap().chunk([0, 0]) {
        Err(WorldError::TooHeavy(error)) => error.to_string(),
        other => panic!("{:?}", other.map(|chunk| chunk.work)),
    }
}

#[test]
fn a_missing_world_or_prefab_is_an_error_only_when_asked_for() {
    let fields = format!("{ONE_BIOME},\n\"scatter\":[{{\"prefab\":\"elm\",\"density\":1}}]");
    let assets = assets_with(&fields, &[]).unwrap();
    let [missing, unknown] = ["w", "x"].map(|name| assets.world(name).unwrap_err().to_string());
    assert_eq!(
        missing,
        "assets/worlds/w.vworld:2:22: scatter[0]: there is no prefab \"elm\""
    );
    assert_eq!(unknown, "there is no world \"x\"");
}

#[test]
fn features_cost_only_where_they_reach() {
    let hills = |apart: usize, height: &str| {
        let hill = |n| {
            format!(
                r#"{{"name":"f{n}","cell":[{},0],"radius":9,{height}}}"#,
                n * apart
            )
        };
        format!(
            r#""chunk":64,"extent":128,"features":[{}]"#,
            list(4096, hill)
        )
    };
    let hill = r#""kind":"hill","height":256"#;
    let spread = world(&format!("{ONE_BIOME},{}", hills(50, hill)));
    assert!(spread.chunk([0, 0]).unwrap().work < MAX_WORK / 50);
    let error = refusal(&hills(0, hill), &[]);
    assert!(
        error.contains("w.vworld:4097:1: chunk (0, 0) takes more than"),
        "{error}"
    );
    let stacked = world(&format!("{ONE_BIOME},{}", hills(0, hill)));
    assert_eq!(stacked.natural([0, 0]).height, 4096 * 256_000);
    // Each plain's level depends on all those before it.
    let plains = format!("{ONE_BIOME},{}", hills(0, r#""kind":"plain""#));
    assert_refused(assets_with(&plains, &[]), "let fewer features overlap");
}

#[test]
fn a_long_chain_of_site_rules_judges_each_site_once() {
    // Even rules keep clear of the dense rules next to them, so the paths down the chain multiply.
    let prefab = |n: i32| {
        let metres = if n % 2 == 0 { 7 } else { 0 };
        let rules = format!(
            r#"{{"min_distance":{{"t{}":{metres},"t{}":{metres}}}}}"#,
            n - 1,
            n + 1
        );
        let text = format!(r#"{{"vitrine":"prefab/1","footprint":[1,1],"rules":{rules}}}"#);
        (format!("prefabs/p{n}.vprefab"), text)
    };
    let prefabs: Vec<_> = (0..16).map(prefab).collect();
    let prefabs: Vec<_> = prefabs
        .iter()
        .map(|(path, text)| (&**path, &**text))
        .collect();
    let rule = |n| {
        format!(
            r#"{{"tag":"t{n}","prefabs":["p{n}"],"spacing":{}}}"#,
            [11, 4][n % 2]
        )
    };
    let fields = format!(r#"{ONE_BIOME},"sites":[{}]"#, list(16, rule));
    let assets = assets_with(&fields, &prefabs).unwrap();
    let chunk = assets.world("w").unwrap().chunk([0, 0]).unwrap();
    let has = |start| {
        chunk
            .ground
            .structures
            .iter()
            .any(|it| it.key.starts_with(start))
    };
    // No cell is more than 7 from a site of the first rule, so the second finds no room.
    assert!(has("site_0_") && !has("site_1_"));
}

#[test]
fn a_huge_distance_costs_only_toward_tags_that_exist() {
    let hermit = |tag| {
        format!(
            r#"{{"vitrine":"prefab/1","footprint":[1,1],"rules":{{"min_distance":{{"{tag}":1e30}}}}}}"#
        )
    };
    let fields = r#""sites":[{"tag":"t","prefabs":["house"],"spacing":3}],
"scatter":[{"prefab":"hermit","density":1}]"#;
    let error = refusal(fields, &[("prefabs/hermit.vprefab", &hermit("house"))]);
    assert!(
        error.contains("w.vworld:2:10: chunk (0, 0)") && error.ends_with("min_distance"),
        "{error}"
    );
    let fields = format!("{ONE_BIOME},{fields}");
    let assets = assets_with(&fields, &[("prefabs/hermit.vprefab", &hermit("ghost"))]).unwrap();
    let chunk = assets.world("w").unwrap().chunk([0, 0]).unwrap();
    assert!(!chunk.scattered.is_empty());
}

#[test]
fn a_vast_site_by_the_sea_and_a_forest_of_large_models_are_refused() {
    let city = r#"{"vitrine":"prefab/1","footprint":[1024,1024]}"#;
    let fields = r#""cell":0.25,"terrain":{"sea_level":-1},"sites":[{"tag":"t","prefabs":["city"],"spacing":4096}]"#;
    assert!(refusal(fields, &[("prefabs/city.vprefab", city)]).contains("smaller sites"));
    let oak = r#"{"vitrine":"model/1","parts":[{"shape":"sphere","radius":1,"segments":128,"rings":64}]}"#;
    let fields = r#""vegetation":[{"name":"v","model":"oak","density":1}]"#;
    let error = refusal(fields, &[("models/oak.vmodel", oak)]);
    assert!(
        error.contains("w.vworld:2:15: chunk (0, 0) has more than the 67108864 bytes"),
        "{error}"
    );
}

/// Fuel depends on these, so they never change. Each is worked out from the spec's table.
#[test]
fn work_and_memory_are_counted_as_the_spec_says() {
    let chunk = |fields: &str| {
        world(&format!("{ONE_BIOME}{fields}"))
            .chunk([0, 0])
            .unwrap()
    };
    let bare = 8 * 19 * 19 + 16 * 256;
    assert_eq!(chunk("").work, bare);
    assert_eq!(
        chunk("").held_bytes,
        512 + 16 * 19 * 19 + 152 * 9 + 1024 * 2
    );
    let hill = r#","features":[{"name":"h","kind":"hill","cell":[0,0],"radius":2,"height":1}]"#;
    assert_eq!(chunk(hill).work, bare + 8 * 19 * 19);
    let weeds = r#","vegetation":[{"name":"v","model":"weed","density":1}]"#;
    assert_eq!(chunk(weeds).work, bare + 256 + 16 * 256 + 2);
    // The house has one tag, and flattens 6 by 5 vertices. Trees keep 2 cells from it.
    let home = r#","places":[{"name":"p","prefab":"house","cell":[5,5]}]"#;
    let found = 3 + 128;
    assert_eq!(chunk(home).work, bare + found + 30);
    let wooded = format!(r#"{home},"scatter":[{{"prefab":"tree","density":1}}]"#);
    assert_eq!(
        chunk(&wooded).work,
        bare + found + 30 + 256 + found + 16 * 256 + 3 * 7 * 6
    );
    // Four regions are near. Each site fills its own, is judged, and flattens 19 or 3 rows of vertices.
    let city = r#"{"vitrine":"prefab/1","footprint":[32,32]}"#;
    let sites = format!(r#"{ONE_BIOME},"sites":[{{"tag":"t","prefabs":["city"],"spacing":32}}]"#);
    let assets = assets_with(&sites, &[("prefabs/city.vprefab", city)]).unwrap();
    let ground = assets.world("w").unwrap().ground([0, 0]).unwrap();
    let each = 2 + 3 + 136 + 8 + 128;
    assert_eq!(
        ground.work,
        bare + 3 + 4 * each + 19 * 19 + 2 * 3 * 19 + 3 * 3
    );
}
