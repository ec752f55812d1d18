//! Tile map files, good and bad.

use vitrine_format::*;

const MAP: &str = r#"{"veduta":"map/1","size":[3,2],"terrains":[
{"key":"g","name":"lawn","texture":"grass"},
{"key":"w","name":"pool","material":"water","tags":["solid"]}],
"layers":[{"name":"floor","rows":[
"ggw",
"g w"]},{"name":"roof","rows":["   ","w  "]}],
"objects":[{"name":"gate","at":[1,1],"props":{"to":"town","n":0.1,"on":true}}]}"#;

#[test]
fn rows_become_cells_and_defaults_are_filled_in() {
    let map = TileMap::parse("maps/Yard.VMAP", MAP.as_bytes()).unwrap();
    assert_eq!((map.tile, map.origin), (1.0, [0.0; 3]));
    assert_eq!(map.layers[0].cells, [1, 1, 2, 1, 0, 2]);
    assert_eq!([map.layers[0].z, map.layers[1].z], [0.0, 0.1]);
    let gate = &map.objects[0];
    let props = [
        Prop::Number(0.1),
        Prop::Bool(true),
        Prop::Text("town".into()),
    ];
    assert!(gate.props.values().eq(&props) && gate.size == [1, 1]);
    let windows = format!("\u{feff}{}", MAP.replace('\n', "\r\n"));
    assert_eq!(
        TileMap::parse("maps/Yard.VMAP", windows.as_bytes()),
        Ok(map)
    );
}

#[test]
fn each_rule_has_its_line_and_message() {
    for (from, to, expected) in [
        (
            "g w",
            "g",
            "6:1: layers[0].rows[1]: has 1 cells, but size says 3; a space is an empty cell",
        ),
        (
            "g w",
            "gé!",
            r#"6:1: layers[0].rows[1]: column 1 is "é", which is no terrain's key"#,
        ),
        (
            "\"ggw\",",
            "",
            "4:34: layers[0].rows: must be a list of 2 rows, as size says, not a list of 1",
        ),
        (
            "roof",
            "floor",
            r#"6:17: layers[1].name: "floor" is taken on line 4"#,
        ),
        (
            "pool",
            "lawn",
            r#"3:19: terrains[1].name: "lawn" is taken on line 2"#,
        ),
        (
            r#""key":"w""#,
            r#""key":"g""#,
            r#"3:8: terrains[1].key: "g" is taken on line 2"#,
        ),
        (
            r#""key":"g""#,
            r#""key":" ""#,
            "2:8: terrains[0].key: must be one ASCII character",
        ),
        (
            r#","texture":"grass""#,
            "",
            "2:1: terrains[0]: needs a texture or a material",
        ),
        (
            r#""grass""#,
            r#""a","material":"b""#,
            "2:51: terrains[0].material: cannot go with texture",
        ),
        (
            "[1,1]",
            "[3,1]",
            "7:32: objects[0].at: leaves the map of 3 by 2 cells",
        ),
        (
            "[1,1]",
            r#"[1,1],"size":[2,2]"#,
            "7:45: objects[0].size: leaves the map",
        ),
        (
            "\"to\"",
            "\"a.b\"",
            "7:53: objects[0].props.a.b: the key must be 1 to 64 bytes",
        ),
        (
            "0.1",
            "1e999",
            "7:63: objects[0].props.n: must be a string, a boolean or a finite number",
        ),
    ] {
        let errors = TileMap::parse("m", MAP.replacen(from, to, 1).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(errors.starts_with(&format!("m:{expected}")), "{errors}");
    }
}
