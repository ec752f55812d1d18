//! Each feature of Tiled's formats.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use super::*;

fn picture(size: [u32; 2], content: &str) -> String {
    load(&[("m.tmx", &tmx(size, content))]).picture("m")
}

#[test]
fn each_encoding_gives_the_same_flipped_tiles() {
    let ids = [
        1,
        0x8000_0001,
        0x4000_0001,
        0x2000_0001,
        0xa000_0001,
        0,
        2u32,
    ];
    let bytes = ids.map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let elements = ids.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat();
    for data in [
        format!("<data>{}", elements.replace(r#" gid="0""#, "")),
        format!(
            "<data encoding='csv'>\r\n{}\r\n",
            ids.map(|it| it.to_string()).join(",\r\n")
        ),
        format!("<data encoding='base64'>\n {}\n", STANDARD.encode(&bytes)),
        format!(
            "<data encoding='base64' compression='gzip'>{}",
            STANDARD.encode(gzip.finish().unwrap())
        ),
    ] {
        let layer = format!(r#"{TILESET}<layer width="7" height="1">{data}</data></layer>"#);
        let map = format!(
            "\u{feff}<!DOCTYPE map SYSTEM 'map.dtd'>{}",
            tmx([7, 1], &layer)
        );
        assert_eq!(
            load(&[("My Map.TMX", &map)]).picture("my_map"),
            "rggrbwrbbr..bb bwwbrggwwg..b."
        );
    }
}

#[test]
fn the_render_order_decides_which_large_tile_is_on_top() {
    let large = r#"<tileset firstgid="1" name="t"><tile id="0"><image source="../../art/tiles.png"/></tile></tileset>"#;
    let map = tmx([2, 1], &format!("{large}{}", csv([2, 1], "", "1,1")));
    assert_eq!(load(&[("m.tmx", &map)]).picture("m"), "rgrg bwbw");
    let map = map.replace("<map ", r#"<map renderorder="left-down" "#);
    assert_eq!(load(&[("m.tmx", &map)]).picture("m"), "rgbb bwbw");
}

#[test]
fn tilesets_have_margins_offsets_clear_colours_and_rectangles() {
    let one = csv([2, 1], "", "1,0");
    let with = |from, to| picture([2, 1], &(TILESET.replace(from, to) + &one));
    assert_eq!(
        with("<image", r#"<tileoffset x="1" y="1"/><image"#),
        ".... .rg."
    );
    assert_eq!(with("<image", r#"<image trans="00ff00""#), "r... bw..");
    let small = r#"tilewidth="1" tileheight="1""#;
    assert_eq!(
        with(
            r#"tilewidth="2" tileheight="2""#,
            &format!(r#"{small} margin="1""#)
        ),
        ".... w..."
    );
    let spaced = TILESET.replace(
        r#"tilewidth="2" tileheight="2""#,
        &format!(r#"{small} spacing="1" tilerendersize="grid""#),
    );
    assert_eq!(
        picture([2, 1], &(spaced + &csv([2, 1], "", "1,2"))),
        "rrbb rrbb"
    );
    let part = r#"<tileset firstgid="1"><tile id="0" x="1" y="0" width="2" height="1"><image source="../../art/tiles.png"/></tile></tileset>"#;
    assert_eq!(picture([2, 1], &format!("{part}{one}")), ".... gb..");
}

#[test]
fn groups_pass_down_their_offset_opacity_tint_parallax_and_tags() {
    let inner = csv(
        [1, 1],
        r##"name="Wall" offsetx="-1" opacity="0.5" parallaxx="0.5" tintcolor="#ff80ff""##,
        "1",
    );
    let groups = format!(
        r##"{TILESET}<group class="Ice" offsetx="2" opacity="0.5" parallaxx="0.5" tintcolor="#00ffff">
        <properties><property name="One Way" type="bool" value="true"/></properties>{inner}</group>
        <group visible="0">{}</group>"##,
        csv([1, 1], "", "2")
    );
    let loaded = load(&[("m.tmx", &tmx([1, 1], &groups))]);
    assert_eq!(
        loaded.image("m", 0).pixels,
        [0, 0x4000_0000, 0x4000_8000, 0, 0x4000_00ff, 0x4000_80ff]
    );
    assert_eq!(loaded.file("m").layers[0].parallax, [0.25, 1.0]);
    let square = vec![[1.0, 0.0], [3.0, 0.0], [3.0, -2.0], [1.0, -2.0]];
    assert_eq!(
        loaded.all_shapes("m"),
        [(square, "ice one-way one_way".into())]
    );
}

#[test]
fn a_layer_may_add_its_light() {
    let layers = csv([1, 1], "", "1") + &csv([1, 1], r#"mode="add""#, "2");
    let loaded = load(&[("m.tmx", &tmx([1, 1], &format!("{TILESET}{layers}")))]);
    let pixels = loaded.image("m", 0).pixels;
    assert_eq!(pixels, [0xffff_00ff, 0xff00_ffff, BLUE, WHITE]);
}

#[test]
fn an_image_that_is_a_texture_already_is_not_packed_again() {
    let own = r##"{"vitrine": "texture/1", "size": [1, 1], "layers": [{"type": "solid", "color": "#000000"}]}"##;
    let map = tmx([1, 1], &(TILESET.to_owned() + &csv([1, 1], "", "1")));
    let loaded = load(&[("m.tmx", &map), ("/assets/textures/tiles-tiles.vtex", own)]);
    assert_eq!(loaded.file("m").textures, ["tiles-tiles_2"]);
    assert_eq!(loaded.picture("m"), "rg bw");
    let manifest = r#"{"vitrine": "project/1", "name": "a", "assets": "art"}"#;
    let map = map.replace("../../art/", "../textures/");
    let loaded = load(&[("/art/maps/m.tmx", &map), ("/vitrine.json", manifest)]);
    assert_eq!(loaded.file("m").textures, ["tiles"]);
}

#[test]
fn an_image_layer_repeats_along_the_sides_that_say_so() {
    let layer =
        r#"<imagelayer repeatx="1" offsetx="1"><image source="../../art/tiles.png"/></imagelayer>"#;
    assert_eq!(picture([3, 2], layer), "brgbbrg .bwb.bw ....... .......");
    let layer = layer.replace("repeatx", "repeaty");
    assert_eq!(picture([3, 2], &layer), ".rgbb.. .bwb... .rgbb.. .bwb...");
}

#[test]
fn an_animated_tile_shows_each_frame_for_its_own_time() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="30"/><frame tileid="0" duration="100"/></animation></tile></tileset>"#;
    let map = tmx(
        [1, 1],
        &(TILESET.replace("</tileset>", frames) + &csv([1, 1], "", "1")),
    );
    let loaded = load(&[("m.tmx", &map)]);
    let first = [0, 29, 30, 129, 130].map(|time| loaded.image("m", time).pixels[0]);
    assert_eq!(first, [BLUE, BLUE, RED, RED, BLUE]);
}

#[test]
fn tile_objects_are_aligned_scaled_turned_and_ordered() {
    let draw = |tileset: &str, objects: &str| {
        let tileset = TILESET.replace("name=", &format!("{tileset} name="));
        picture(
            [2, 2],
            &format!("{tileset}<objectgroup {objects}</objectgroup>"),
        )
    };
    assert_eq!(
        draw("", r#"><object gid="1" x="0" y="2" width="4" height="2"/>"#),
        "rrgg bbww .... ...."
    );
    assert_eq!(
        draw("", r#"><object gid="1" x="0" y="2" rotation="90"/>"#),
        ".... .... br.. wg.."
    );
    assert_eq!(
        draw(
            r#"objectalignment="center""#,
            r#"><object gid="1" x="2" y="2"/>"#
        ),
        ".... .rg. .bw. ...."
    );
    let wide = r#"><object gid="1" x="0" y="2" width="4" height="2"/>"#;
    assert_eq!(
        draw(r#"fillmode="preserve-aspect-fit""#, wide),
        ".rg. .bw. .... ...."
    );
    let two = r#"><object gid="1" y="3"/><object gid="2" y="2"/><object gid="1" x="2" y="2" visible="0"/>"#;
    assert_eq!(draw("", two), "bb.. rg.. bw.. ....");
    assert_eq!(
        draw("", &format!(r#"draworder="index"{two}"#)),
        "bb.. bg.. bw.. ...."
    );
}

#[test]
fn a_tiles_shapes_flip_with_it_and_make_it_solid_unless_it_is_one_way() {
    let shapes = r#"<tile id="0"><objectgroup><object x="0" y="2"><polygon points="0,0 2,0 2,-1"/></object></objectgroup></tile>
        <tile id="1" type="OneWay"><objectgroup><object><polyline points="0,0 2,0"/></object></objectgroup></tile></tileset>"#;
    let layer = csv([3, 1], "", &format!("1,{},2", 0x8000_0001u32));
    let loaded = load(&[(
        "m.tmx",
        &tmx([3, 1], &(TILESET.replace("</tileset>", shapes) + &layer)),
    )]);
    let expected = [
        (vec![[2.0, -1.0], [2.0, -2.0], [0.0, -2.0]], "solid".into()),
        (vec![[2.0, -1.0], [2.0, -2.0], [4.0, -2.0]], "solid".into()),
        (vec![[4.0, 0.0], [6.0, 0.0]], "one-way oneway".into()),
    ];
    assert_eq!(loaded.all_shapes("m"), expected);
}

#[test]
fn json_tilesets_templates_and_classes_give_an_object_its_properties() {
    let project = json!({"propertyTypes": [
        {"type": "class", "name": "Bat", "members": [{"name": "speed", "type": "float", "value": 1.5}, {"name": "hp", "type": "int", "value": 1}]},
        {"type": "class", "name": "Loot", "members": [{"name": "gold", "type": "int", "value": 7}, {"name": "at", "type": "object", "value": 0}]},
    ]});
    let tileset = json!({"type": "tileset", "name": "t", "tilewidth": 2, "tileheight": 2, "image": "..\\..\\..\\art\\tiles.png",
        "tiles": [{"id": 1, "type": "Bat", "properties": [{"name": "flies", "type": "bool", "value": true}]}]});
    let template = json!({"type": "template", "tileset": {"firstgid": 5, "source": "t.tsj"},
        "object": {"gid": 6, "name": "Bat", "width": 4, "height": 2, "properties": [{"name": "hp", "type": "int", "value": 3}]}});
    let properties = json!([
        {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"at": 9}},
        {"name": "glow", "type": "color", "value": "#80112233"},
        {"name": "none", "type": "object", "value": 0},
        {"name": "odds", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "a"}]},
    ]);
    let map = json!({"type": "map", "version": "1.10", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
    "layers": [{"type": "objectgroup", "name": "Things", "offsetx": 1, "objects": [
        {"id": 3, "template": "parts/bat.tj", "x": 0, "y": 2},
        {"id": 4, "template": "parts/bat.tj", "x": 0, "y": 2, "properties": properties},
        {"id": 9, "name": "Way out", "x": 1, "y": 1, "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 2.5, "y": 0}]},
    ]}]});
    let [project, tileset, template, map] =
        [project, tileset, template, map].map(|it| it.to_string());
    let loaded = load(&[
        ("/a.tiled-project", &project),
        ("parts/t.tsj", &tileset),
        ("parts/bat.tj", &template),
        ("m.tmj", &map),
    ]);
    assert_eq!(loaded.left_out, []);
    assert_eq!(loaded.picture("m"), ".bbbb .bb..");
    let bat = loaded.object("m", "bat_4");
    assert_eq!(
        (bat.class.as_deref(), bat.center, bat.size),
        (Some("bat"), [3.0, 1.0], [4.0, 2.0])
    );
    assert_eq!(bat.tags, ["bat", "flies"]);
    let loot = json!({"gold": 7, "at": "way_out"});
    let expected = json!({"speed": 1.5, "hp": 3, "flies": true, "glow": "#11223380", "loot": loot, "odds": [1, "a"]});
    assert_eq!(json(&bat.props), expected);
    let points = json!({"points": [{"x": 2, "y": -1}, {"x": 2, "y": -3.5}]});
    assert_eq!(json(&loaded.object("m", "way_out").props), points);
}

#[test]
fn an_infinite_map_starts_at_its_first_chunk_and_takes_its_objects_along() {
    let content = format!(
        r#"{TILESET}<layer><data encoding="csv"><chunk x="-3" y="17" width="1" height="1">1</chunk></data></layer>
        <objectgroup><object name="a" x="-6" y="34" width="2" height="2"/></objectgroup>"#
    );
    let loaded = load(&[(
        "m.tmx",
        &tmx([1, 1], &content).replace("<map", r#"<map infinite="1""#),
    )]);
    let object = &loaded.project.maps["m"].objects[0];
    assert_eq!(
        (loaded.file("m").size, object.at, object.size),
        ([16, 16], [13, 1], [1, 1])
    );
    assert_eq!(
        loaded.map("m").cells().get(0, [13, 1]).unwrap().terrain(),
        Some(0)
    );
}

#[test]
fn our_own_file_wins_a_name_and_an_original_wins_over_its_export() {
    let own = r#"{"vitrine": "map/1", "size": [1, 1], "terrains": [{"key": "a", "name": "a", "texture": "a"}], "layers": [{"name": "a", "rows": ["a"]}]}"#;
    let map = tmx([1, 1], "");
    let loaded = load(&[
        ("a.vmap", own),
        ("a.tmx", "<"),
        ("b.tmx", &map),
        ("b.tmj", "{"),
        ("p/backups/p.ldtk", "{"),
    ]);
    let files: Vec<_> = loaded.project.maps.values().map(|it| &it.file).collect();
    assert_eq!(files, ["assets/maps/a.vmap", "assets/maps/b.tmx"]);
    let warnings: Vec<_> = loaded
        .left_out
        .iter()
        .filter_map(LeftOut::warning)
        .map(|it| it.to_string())
        .collect();
    assert_eq!(
        warnings,
        [
            r#"assets/maps/a.tmx:1:1: ignored: the map "a" is "assets/maps/a.vmap"; rename one"#,
            r#"assets/maps/b.tmj:1:1: ignored: the map "b" is "assets/maps/b.tmx"; rename one"#,
        ]
    );
}
