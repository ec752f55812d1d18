//! `vitrine inspect`.

use serde_json::{Value, json};

use crate::pictures::image;
use crate::support::*;

const MAGENTA: u32 = 0xffff_30ff;

/// A project whose code could not be built, with a tiling green texture and a material of it.
fn project() -> Folder {
    let folder = Folder::new();
    folder
        .write("vitrine.json", r#"{"vitrine": "project/1", "name": "a"}"#)
        .write("Cargo.toml", "not TOML")
        .write(
            "assets/textures/grass.vtex",
            texture(r#""size": [16, 16], "tiling": true"#, GREEN),
        )
        .write(
            "assets/materials/grass.vmat",
            r#"{"vitrine": "material/1", "texture": "grass"}"#,
        );
    folder
}

const GREEN: &str = r##"{"type": "solid", "color": "#00c000"}"##;

fn texture(fields: &str, layer: &str) -> String {
    format!(r#"{{"vitrine": "texture/1", {fields}, "layers": [{layer}]}}"#)
}

/// `fields` start on line 2.
fn world(fields: &str) -> String {
    let camera = r#""camera": {"type": "orthographic", "size": 9, "position": [0, 9, 1], "look_at": [0, 0, 0]}"#;
    format!("{{\"vitrine\": \"world/1\", {camera},\n{fields}}}")
}

fn pixel(folder: &Folder, report: &Value, [x, y]: [u32; 2]) -> u32 {
    let image = image(folder, report["out"].as_str().unwrap());
    assert_eq!(
        json!([image.width, image.height]),
        json!([report["width"], report["height"]])
    );
    image.pixels[(y * image.width + x) as usize]
}

/// Each problem starts with its severity and line, and then with these words.
#[track_caller]
fn assert_problems(outcome: &Outcome, expected: &[&str]) {
    let problems = outcome.report["problems"].as_array().unwrap();
    let text = |it: &Value, key: &str| it[key].as_str().unwrap().to_owned();
    let line = |it: &Value| {
        format!(
            "{} {} {}",
            text(it, "severity"),
            it["line"],
            text(it, "msg")
        )
    };
    let found: Vec<_> = problems.iter().map(line).collect();
    let agree = found.iter().zip(expected).all(|(a, b)| a.starts_with(b));
    assert!(agree && found.len() == expected.len(), "{found:#?}");
    assert!(
        problems
            .iter()
            .all(|it| outcome.stderr.contains(&text(it, "msg")))
    );
    let fails = expected.iter().any(|it| it.starts_with("error"));
    let verdict = if fails { (3, "fail") } else { (0, "pass") };
    assert_eq!((outcome.code, &*text(&outcome.report, "verdict")), verdict);
}

#[test]
fn a_map_is_counted_and_drawn_with_its_objects() {
    let folder = project();
    let map = r#"{"vitrine": "map/1", "size": [3, 2], "terrains": [{"key": "g", "name": "lawn", "texture": "grass"},
{"key": "w", "name": "pool", "texture": "water"}],
"layers": [{"name": "floor", "rows": ["ggw", "g g"]}, {"name": "top", "rows": ["   ", "g  "]}],
"objects": [{"name": "bed", "at": [1, 0], "size": [2, 1]}, {"name": "next", "at": [1, 1]},
{"name": "cat", "at": [2, 0]}, {"name": "rug", "at": [0, 0]}]}"#;
    folder.write("assets/maps/yard.vmap", map);
    let outcome = folder.run("inspect map yard");
    assert_problems(
        &outcome,
        &[
            r#"error 2 terrains[1].texture: there is no texture "water""#,
            r#"warning 5 objects[2]: "cat" overlaps "bed""#,
        ],
    );
    let report = outcome.report;
    let counts = json!({"layers": {"floor": 5, "top": 1}, "objects": 4, "size": [3, 2], "terrains": {"lawn": 5, "pool": 1}, "tiles": 6});
    assert_eq!((&report["counts"], &report["width"]), (&counts, &json!(48)));
    assert_eq!(report["out"], "out/inspect_map_yard.png");
    let found = [[8, 8], [40, 8], [24, 24], [16, 8]].map(|at| pixel(&folder, &report, at));
    assert_eq!(found, [0xff00_c000, 0xffff_ffff, 0, MAGENTA]);
}

#[test]
fn a_world_is_counted_and_drawn_around_a_cell() {
    let folder = project();
    folder.write(
        "assets/prefabs/hut.vprefab",
        r#"{"vitrine": "prefab/1", "footprint": [3, 2],
        "entities": [{"name": "walls", "kind": "static", "model": "box"}]}"#,
    );
    folder.write(
        "assets/models/box.vmodel",
        r#"{"vitrine": "model/1", "parts": [{"shape": "box", "size": [1, 1, 1]}]}"#,
    );
    let fields = r#""extent": 2, "biomes": [{"name": "field", "ground": "grass"}],
        "places": [{"name": "home", "prefab": "hut", "cell": [15, 20]}],
        "features": [{"name": "pond", "kind": "lake", "cell": [-24, -24], "radius": 4, "roughness": 0}]"#;
    folder.write("assets/worlds/isle.vworld", world(fields));
    let outcome = folder.run("inspect world isle --at 20,20 --out isle.png");
    assert_problems(&outcome, &[]);
    let counts = &outcome.report["counts"];
    // Four flat chunks are within view, and the hut is a box on two of them.
    let keys = [
        "biomes",
        "chunks",
        "corner",
        "heights",
        "structures",
        "triangles",
    ];
    let expected = json!([{"field": 4096}, 16, [-32, -32], [-2, 0.05], {"hut": 1}, 4 * 2 + 12]);
    assert_eq!(json!(keys.map(|key| &counts[key])), expected);
    assert!((30..=50).contains(&counts["water"].as_u64().unwrap()));
    let [grass, home, pond] =
        [[100, 100], [47 * 4, 52 * 4], [32, 32]].map(|at| pixel(&folder, &outcome.report, at));
    assert_eq!([grass, home], [0xff00_c000, MAGENTA]);
    assert!(pond as u8 > (pond >> 8) as u8);
    folder
        .run("inspect world isle --at -33,0")
        .refused(&["outside the world", "-32 to 31"]);
}

#[test]
fn a_worlds_problems_have_their_lines() {
    let folder = project();
    let fields = r#""biomes": [{"name": "field", "ground": "tile"}],
"scatter": [{"prefab": "elm", "density": 0.1}, {"prefab": "boat", "density": 0.1}],
"places": [{"name": "a", "prefab": "hut", "cell": [0, 0]},
{"name": "b", "prefab": "hut", "cell": [1, 1]},
{"name": "c", "prefab": "hut", "cell": [-4, -2]},
{"name": "d", "prefab": "boat", "cell": [50, 0]}],
"features": [{"name": "pond", "kind": "lake", "cell": [50, 0], "radius": 5}],
"vegetation": [{"name": "v", "model": "ball", "density": 1}]"#;
    folder
        .write("assets/worlds/w.vworld", world(fields).replace("\"size\": 9", "\"size\": 30"))
        .write("assets/textures/tile.vtex", texture(r#""size": [4, 4]"#, GREEN))
        .write("assets/materials/tile.vmat", r#"{"vitrine": "material/1", "texture": "tile"}"#)
        .write("assets/models/ball.vmodel", r#"{"vitrine": "model/1", "parts": [{"shape": "sphere", "radius": 1}]}"#)
        .write("assets/prefabs/hut.vprefab", r#"{"vitrine": "prefab/1", "footprint": [2, 2], "tags": ["hut"], "rules": {"min_distance": {"hut": 3}}}"#)
        .write("assets/prefabs/boat.vprefab", r#"{"vitrine": "prefab/1", "footprint": [1, 1], "rules": {"biomes": ["coast"]}}"#);
    assert_problems(
        &folder.run("inspect world w"),
        &[
            r#"error 3 scatter[0].prefab: there is no prefab "elm""#,
            r#"error 2 biomes[0].ground: the texture of "tile" does not repeat"#,
            r#"error 5 places[1]: "b" overlaps "a""#,
            r#"warning 3 "boat" is never placed"#,
            r#"warning 6 places[2]: "c" is 2 cells from "a", and min_distance asks for 3"#,
            r#"warning 7 places[3]: "d" stands in water"#,
            r#"warning 7 places[3]: "d" stands in "field""#,
            "warning 1 the camera sees 20.0 metres from the focus, and only 16",
            "warning 1 the chunks within view have",
        ],
    );
    let oak = r#"{"vitrine": "model/1", "parts": [{"shape": "sphere", "radius": 1, "segments": 128, "rings": 64}]}"#;
    let fields = r#""biomes": [{"name": "field", "ground": "grass"}], "vegetation": [{"name": "v", "model": "ball", "density": 1}]"#;
    folder
        .write("assets/models/ball.vmodel", oak)
        .write("assets/worlds/w.vworld", world(fields));
    assert_problems(
        &folder.run("inspect world w"),
        &["error 2 chunk (0, 0) has more than"],
    );
}

#[test]
fn a_texture_is_enlarged_over_a_board_and_its_seams_are_found() {
    let folder = project();
    let ramp = r##"{"type": "gradient", "from": "#000000", "to": "#ffffff"}"##;
    let left = r##"{"type": "rect", "xy": [0, 0], "size": [8, 8], "color": "#ff0000"}"##;
    let sheet = r#""size": [16, 8], "grid": [2, 1], "mipmaps": true, "clips": {"walk": {"frames": [0, 1], "fps": 1}}"#;
    folder
        .write(
            "assets/textures/ramp.vtex",
            texture(r#""size": [16, 16], "tiling": true"#, ramp),
        )
        .write("assets/textures/hero.vtex", texture(sheet, left));
    assert_problems(&folder.run("inspect texture grass"), &[]);
    assert_problems(
        &folder.run("inspect texture ramp"),
        &["warning 1 it is tiling, but its left and right"],
    );
    let outcome = folder.run("inspect texture hero");
    assert_problems(
        &outcome,
        &[
            r#"warning 1 the clip "walk" shows frame 1"#,
            "warning 1 mipmaps mix",
        ],
    );
    let counts = json!({"clear": 64, "clips": {"walk": {"frames": [0, 1], "loop": true, "ms": [1000, 1000], "next": null}},
        "frame_ms": [], "frame_size": [8, 8], "frames": 2, "grid": [2, 1], "mip_levels": 5, "opaque": 64, "size": [16, 8], "slices": {}, "translucent": 0});
    assert_eq!(outcome.report["counts"], counts);
    let found = [[255, 0], [256, 0], [257, 0]].map(|at| pixel(&folder, &outcome.report, at));
    assert_eq!(found, [0xffff_0000, MAGENTA, 0xff60_6060]);
}

#[test]
fn a_model_is_shown_from_four_sides_and_held_to_its_hints() {
    let folder = project();
    let model = |hints: &str| {
        format!(
            r#"{{"vitrine": "model/1", {hints}, "parts": [{{"shape": "box", "size": [4, 1, 1], "material": "grass"}},
        {{"shape": "box", "size": [1, 1, 1], "position": [1.5, 1, 0]}}]}}"#
        )
    };
    folder.write(
        "assets/models/boot.vmodel",
        model(r#""symmetry": "z", "triangle_budget": 24"#),
    );
    let outcome = folder.run("inspect model boot");
    assert_problems(&outcome, &[]);
    let counts =
        json!({"degenerate": 0, "levels": [], "parts": 2, "triangles": 24, "vertices": 48});
    assert_eq!(outcome.report["counts"], counts);
    let bounds = json!({"min": [-2, -0.5, -0.5], "max": [2, 1.5, 0.5]});
    assert_eq!(outcome.report["bounds"], bounds);
    // From the front: the green sole, the white box above its right end, and nothing above its left.
    let colors = [[480, 190], [590, 120], [370, 120]].map(|at| pixel(&folder, &outcome.report, at));
    let [sole, top, empty] = colors.map(u32::to_be_bytes);
    assert!(sole[1] == 0 && sole[2] > 60 && top[1] > 100 && top[1] == top[3]);
    assert_eq!(empty, [255, 0x20, 0x28, 0x30]);
    folder.write(
        "assets/models/boot.vmodel",
        model(r#""symmetry": "x", "triangle_budget": 23, "lod": [{"distance": 9}]"#),
    );
    assert_problems(
        &folder.run("inspect model boot"),
        &[
            "warning 1 lod[0] saves nothing",
            "warning 1 it has 24 triangles, and its triangle_budget is 23",
            "warning 1 its symmetry is x",
        ],
    );
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let folder = project();
    folder.write("assets/textures/photo.jpg", "no picture");
    folder
        .run("inspect texture gras")
        .refused(&["did you mean \"grass\"?"]);
    folder
        .run("inspect map ../x")
        .refused(&["there is no map", "has none"]);
    folder
        .run("inspect texture photo")
        .refused(&["photo.jpg", "cannot be loaded"]);
    folder
        .run("inspect map a --project assets")
        .refused(&["has no vitrine.json"]);
    for arguments in [
        "sound a",
        "texture grass --at 1,1",
        "world a --at 1",
        "model a --at 1",
        "texture grass --clip walk",
        "texture grass --out assets/textures/grass.vtex",
    ] {
        assert_eq!(
            folder.run(&format!("inspect {arguments}")).code,
            2,
            "{arguments}"
        );
    }
    let ragged = r#"{"vitrine": "map/1", "size": [2, 1], "terrains": [{"key": "g", "name": "g", "texture": "grass"}],
"layers": [{"name": "a", "rows": ["g"]}]}"#;
    folder.write("assets/maps/m.vmap", ragged);
    folder
        .run("inspect map m")
        .refused(&["assets/maps/m.vmap:2:35", "has 1 cells"]);
    assert!(!folder.path("out").exists());
}

#[test]
fn an_aseprite_files_frames_are_listed_and_drawn_one_by_one() {
    let Some(outside) = vitrine_testing::outside() else {
        return;
    };
    let folder = project();
    let files = outside.join("aseprite/asefile");
    let original = std::fs::read(files.join("layers_and_tags.aseprite")).unwrap();
    let picture = std::fs::read(files.join("layers_and_tags_03.png")).unwrap();
    folder
        .write("assets/textures/Hero.aseprite", &original)
        .write("assets/textures/cut.aseprite", &original[..500])
        .write("expected.png", picture);
    let report = folder
        .run("inspect texture hero --frame 2 --out frame.png")
        .passed();
    assert_eq!(report["file"], "assets/textures/Hero.aseprite");
    assert_eq!(report["counts"]["frame_ms"], json!([100, 100, 100, 100]));
    assert_eq!(report["counts"]["clips"]["t3"]["frames"], json!([1, 2, 3]));
    let [found, expected] = ["frame.png", "expected.png"].map(|it| image(&folder, it).pixels);
    let expected = expected
        .into_iter()
        .map(|it| if it >> 24 == 0 { 0 } else { it });
    assert!(expected.eq(found));
    let past = folder.run("inspect texture hero --frame 4");
    assert!(
        past.stderr.contains("the frames are 0 to 3"),
        "{}",
        past.stderr
    );
    folder
        .run("inspect texture cut")
        .refused(&["cut.aseprite", "cut short"]);
}
