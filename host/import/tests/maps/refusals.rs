//! Files that give no map.

use vitrine_testing::{Seeded, cases};

use super::*;

#[track_caller]
fn refused(files: &[(&str, &str)], expected: &str) {
    let error = try_load(files).err().expect("it was accepted");
    assert!(
        error.starts_with(&format!("assets/maps/{expected}")),
        "{error}"
    );
}

#[test]
fn a_bad_map_names_its_file_and_its_cause() {
    let tileset = |source| format!("\n  <tileset source='{source}'/>");
    let layer = |size: u32, data| {
        format!("<layer name='a' width='{size}' height='{size}'><data {data}</data></layer>")
    };
    for (content, expected) in [
        (
            tileset("../lost.tsx"),
            r#"m.tmx:2:3: the tileset "assets/lost.tsx" is missing"#,
        ),
        (
            tileset("../../../t.tsx"),
            r#"m.tmx:2:3: the tileset "../../../t.tsx" is outside the project"#,
        ),
        (
            tileset("C:/t.tsx"),
            r#"m.tmx:2:3: the tileset "C:/t.tsx" is outside"#,
        ),
        (
            tileset("/t.tsx"),
            r#"m.tmx:2:3: the tileset "/t.tsx" is outside"#,
        ),
        (
            tileset("new.tsx"),
            r#"new.tsx:1:1: its format's version, "2.0", is newer than Tiled 1.12"#,
        ),
        (
            tileset("blind.tsx"),
            r#"blind.tsx:1:1: the image "assets/maps/lost.png" is missing"#,
        ),
        (tileset("m.tmx"), "m.tmx:1:1: it is not a tileset"),
        (
            "\n<imagelayer><image source='new.tsx'/></imagelayer>".into(),
            r#"m.tmx:2:1: the image "assets/maps/new.tsx" is unusable: not a valid PNG"#,
        ),
        (
            "<objectgroup>\n<object template='a.tx'/></objectgroup>".into(),
            r#"m.tmx:2:1: the template "assets/maps/a.tx" is missing"#,
        ),
        (
            "<objectgroup>\n<object x='far'/></objectgroup>".into(),
            r#"m.tmx:2:1: x must be a number, not "far""#,
        ),
        (
            layer(1, "encoding='csv'>7"),
            "m.tmx:1:71: no tileset has the tile 7",
        ),
        (
            layer(1, "encoding='csv'>0,0"),
            r#"m.tmx:1:71: the cells of the layer "a" are more than its size"#,
        ),
        (
            layer(1, "encoding='base64' compression='zlib'>AAAA"),
            r#"m.tmx:1:71: the cells of the layer "a" are damaged"#,
        ),
        (
            layer(99_999, "encoding='csv'>0"),
            "m.tmx:1:71: the map has more than the 16777216 cells",
        ),
        (
            "<group>".repeat(9999) + &"</group>".repeat(9999),
            "m.tmx:1:1: bad XML: it is nested",
        ),
        ("\n<layer>".into(), "m.tmx:2:8: bad XML"),
    ] {
        let blind = "<tileset><image source='lost.png'/></tileset>";
        refused(
            &[
                ("m.tmx", &tmx([1, 1], &content)),
                ("new.tsx", "<tileset version='2.0'/>"),
                ("blind.tsx", blind),
            ],
            expected,
        );
    }
    refused(
        &[("m.tmx", &tmx([1, 1], "").replace("1.10", "1.13"))],
        r#"m.tmx:1:1: its format's version, "1.13""#,
    );
}

#[test]
fn a_bad_project_names_its_file_and_its_cause() {
    for (from, to, expected) in [
        (
            "1.5.3",
            "1.6.0",
            r#"its format's version, "1.6.0", is newer than LDtk 1.5"#,
        ),
        (
            "../../art",
            "../../../art",
            r#"the image "../../../art/tiles.png" is outside the project"#,
        ),
        (
            "tiles.png",
            "lost.png",
            r#"the image "art/lost.png" is missing"#,
        ),
        (
            r#""layerInstances""#,
            r#""externalRelPath":"p/a.ldtkl","x""#,
            r#"the level "assets/maps/p/a.ldtkl" is missing"#,
        ),
        (
            r#""intGridCsv":[1,0]"#,
            r#""intGridCsv":[1]"#,
            r#"the layer "Walls" has 1 values"#,
        ),
    ] {
        let project = ldtk::project().to_string().replace(from, to);
        refused(&[("p.ldtk", &project)], &format!("p.ldtk:1:1: {expected}"));
    }
}

#[test]
fn classes_that_hold_themselves_are_refused() {
    let project = r#"{"propertyTypes": [{"type": "class", "name": "A", "members": [{"name": "a", "type": "class", "propertyType": "A"}]}]}"#;
    let map = tmx([1, 1], "<objectgroup class='A'/>");
    refused(
        &[("m.tmx", &map), ("a.tiled-project", project)],
        "a.tiled-project:1:1: properties nest",
    );
}

#[test]
fn rules_for_automapping_are_not_maps() {
    let rules = tmx([1, 1], "<tileset source=':/automap-tiles.tsx'/>");
    let loaded = load(&[
        ("m.tmx", &tmx([1, 1], "")),
        ("rules/m.tmx", &rules),
        ("rules/walls.tmx", &rules),
    ]);
    assert_eq!(loaded.project.maps.keys().collect::<Vec<_>>(), ["m"]);
}

#[test]
fn a_small_file_cannot_ask_for_great_work() {
    let user = tmx(
        [1, 1],
        "<objectgroup><object template='a.tx'/></objectgroup>",
    );
    let template = "<template>\n<tileset firstgid='1'/><object gid='1'/></template>";
    refused(
        &[("m.tmx", &user), ("a.tx", template)],
        "a.tx:2:1: a template's tileset must",
    );

    let list = vec![0; 300_000];
    let template = serde_json::json!({"object": {"properties": [{"name": "a", "value": list}]}});
    let object =
        "<object template='a.tj'><properties><property name='a' value=''/></properties></object>";
    let users = tmx(
        [1, 1],
        &format!("<objectgroup>{}</objectgroup>", object.repeat(200)),
    );
    refused(
        &[("m.tmx", &users), ("a.tj", &template.to_string())],
        "a.tj:1:1: the map holds too much",
    );

    let long = "a".repeat(Props::MAX_BYTES);
    let map = tmx(
        [1, 1],
        &format!("<properties><property name='a' value='{long}'/></properties>"),
    );
    refused(&[("m.tmx", &map)], "m.tmx:1:1: its properties take more");
}

#[test]
fn a_converted_map_is_held_to_the_same_rules() {
    let loaded = load(&[("m.tmx", &tmx([1, 1], ""))]);
    let long = "a".repeat(Props::MAX_BYTES);
    for (key, value, expected) in [
        (
            "props",
            serde_json::json!({"a": long}),
            "takes more than the 1048576 bytes",
        ),
        ("source", "\u{1b}[2J".into(), "has a source that is no path"),
    ] {
        let mut map = serde_json::to_value(loaded.file("m")).unwrap();
        map[key] = value;
        let error = try_load(&[("m.map.json", &map.to_string())]).err().unwrap();
        assert!(error.contains(expected), "{error:.200}");
    }
}

/// Puts an extreme number in the place of one or two, and uses whatever map comes of that.
fn survives_any_numbers(path: &str, name: &str, text: &str, random: &mut Seeded) {
    const NUMBERS: [&str; 9] = [
        "0",
        "1",
        "-1",
        "3",
        "255",
        "0.001",
        "65536",
        "4294967295",
        "1e30",
    ];
    let mut accepted = 0;
    for _ in 0..cases(120) {
        let mut text = text.to_owned();
        for _ in 0..=random.below(2) {
            let starts = text
                .match_indices(|c: char| c.is_ascii_digit())
                .map(|it| it.0);
            let start = random.pick(&starts.collect::<Vec<_>>());
            text.replace_range(start..=start, random.pick(&NUMBERS));
        }
        let Some(loaded) = try_load(&[(path, &text)])
            .ok()
            .filter(|it| it.assets.map(name).is_some())
        else {
            continue;
        };
        let file = loaded.file(name);
        if file.extent.iter().chain(&file.margins).all(|&it| it < 500) {
            loaded.image(name, u64::MAX);
        }
        for far in [f32::NAN, f32::INFINITY, -1e20, 3.0] {
            loaded.shapes(name, [-far, -far, far, far]);
            let map = loaded.map(name);
            map.neighbours(map.cell_at(far, far))
                .for_each(|it| _ = map.center(it));
        }
        accepted += 1;
    }
    assert!(accepted > 20, "{path}: {accepted}");
}

#[test]
fn no_number_in_a_file_causes_a_panic() {
    let mut random = Seeded(2);
    let tile = r#"<tile id="0"><objectgroup><object x="1" y="1" width="1" height="1"><ellipse/></object></objectgroup>
        <animation><frame tileid="1" duration="5"/></animation></tile></tileset>"#;
    let content = TILESET.replace("</tileset>", tile)
        + &csv([2, 1], r#"offsetx="1" parallaxx="1""#, "1,2")
        + r#"<imagelayer repeatx="1" offsety="1"><image source="../../art/tiles.png"/></imagelayer><objectgroup>
        <object id="1" type="solid" gid="1" x="1" y="1" width="1" height="1" rotation="1"/>
        <object type="solid"><polygon points="0,0 4,0 2,1 4,4 0,4"/></object></objectgroup>"#;
    let map = tmx([2, 1], &content).replace(
        "<map",
        r#"<map orientation="hexagonal" hexsidelength="1" infinite="1""#,
    );
    survives_any_numbers("m.tmx", "m", &map, &mut random);
    survives_any_numbers(
        "p.ldtk",
        "p-day-start",
        &ldtk::project().to_string(),
        &mut random,
    );
    for (path, text, name) in [
        ("m.tmx", map, "m"),
        ("p.ldtk", ldtk::project().to_string(), "p-day-start"),
    ] {
        let loaded = load(&[(path, &text)]);
        let converted = serde_json::to_string(loaded.file(name)).unwrap();
        survives_any_numbers("m.map.json", "m", &converted, &mut random);
    }
}
