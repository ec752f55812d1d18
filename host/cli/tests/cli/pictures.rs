//! `vitrine render`, `query`, and the sheet.

use serde_json::{Value, json};
use vitrine_host::assets::Image;

use crate::reports::MANIFEST;
use crate::support::*;

pub fn image(folder: &Folder, name: &str) -> Image {
    Image::decode_png(&std::fs::read(folder.path(name)).unwrap(), 1 << 24).unwrap()
}

fn rgb(image: &Image, (x, y): (u32, u32)) -> [u8; 3] {
    let [_, rgb @ ..] = image.pixels[(y * image.width + x) as usize].to_be_bytes();
    rgb
}

#[track_caller]
fn assert_near(found: &Value, expected: &[f64], within: f64) {
    let found: Vec<f64> = serde_json::from_value(found.clone()).unwrap();
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() <= within),
        "{found:?}, expected {expected:?}"
    );
}

#[test]
fn the_lane_runner_meets_its_pixel_table_in_one_draw() {
    check_pixel_table("software", 1.0);
}

pub fn check_pixel_table(renderer: &str, within: f64) {
    let folder = Folder::new().with("lane-runner");
    folder.write("turn.json", r#"[{"tick": 21, "press": ["right"]}]"#);
    let red = [212.0, 16.0, 16.0];
    for (flags, pixels) in [
        (
            "--tick 0",
            [
                ((320, 303), [200.0, 200.0, 212.0]),
                ((320, 289), [43.0, 118.0, 223.0]),
            ],
        ),
        (
            "--tick 32 --input turn.json",
            [
                ((365, 304), [179.0, 179.0, 190.0]),
                ((365, 291), [37.0, 105.0, 200.0]),
            ],
        ),
        ("--tick 91", [((320, 303), red), ((320, 289), red)]),
        (
            "--tick 70 --scene planted",
            [
                ((311, 148), [195.0, 157.0, 24.0]),
                ((328, 148), [194.0, 156.0, 22.0]),
            ],
        ),
    ] {
        let report = folder
            .run(&format!(
                "render lane-runner.wasm --seed 7 {flags} --renderer {renderer} --out shot.png"
            ))
            .passed();
        assert_eq!(report["stats"]["Commands"], 1);
        let shot = image(&folder, "shot.png");
        for (at, color) in pixels
            .into_iter()
            .chain([((320, 20), [128.0, 160.0, 205.0])])
        {
            assert_near(&json!(rgb(&shot, at)), &color, within);
        }
    }
}

/// Two unlit boxes, 2 by 2 and 1 deep, in a frame of ten pixels to the metre.
fn two_boxes() -> Folder {
    let folder = Folder::new();
    folder.write("vitrine.json", MANIFEST);
    folder.write(
        "assets/models/box.model.json",
        r#"{"vitrine": "model/1", "parts": [{"shape": "box", "size": [2, 2, 1]}]}"#,
    );
    folder.write(
        "assets/materials/red.mat.json",
        r##"{"vitrine": "material/1", "albedo": "#ff0000", "unlit": true}"##,
    );
    let thing = |name, position| json!({"name": name, "kind": "static", "model": "box", "material": "red", "position": position});
    let camera = json!({"type": "orthographic", "size": 4, "near": 1, "far": 11, "position": [0, 0, 10], "look_at": [0, 0, 0]});
    let entities = [
        thing("back", [0, 0, 0]),
        thing("front", [1, 0, 2]),
        thing("away", [50, 0, 0]),
    ];
    let scene = json!({"vitrine": "scene/1", "camera": camera, "background": "#10203080", "entities": entities});
    folder.write("assets/scenes/main.scene.json", scene.to_string());
    folder
}

#[test]
fn query_tells_what_is_at_a_pixel_and_how_much_each_entity_covers() {
    let folder = two_boxes();
    let report = folder
        .run("render --width 60 --height 40 --bundle")
        .passed();
    assert_eq!(
        (&report["out"], &report["bundle"]),
        (
            &json!("out/render_main_t0_color.png"),
            &json!("out/render_main_t0_color.vframe")
        )
    );
    assert_eq!(
        report["draw"],
        json!({"entities": 3, "culled": 1, "distant": 0, "reduced": 0})
    );
    assert_eq!(
        report["entities"],
        json!([{"id": 1, "name": "back", "pixels": 200}, {"id": 2, "name": "front", "pixels": 400}])
    );
    let stats = ["Commands", "Triangles", "Culled", "Drawn", "Fragments"]
        .map(|key| report["stats"][key].as_u64().unwrap());
    assert_eq!(stats, [1, 24, 20, 4, 800]);

    let query = |question: &str| {
        folder.run(&format!(
            "query --frame out/render_main_t0_color.vframe {question}"
        ))
    };
    let pixel = &query("--at 35,12").passed()["pixel"];
    assert_eq!(
        (&pixel["entity"], &pixel["color"]),
        (
            &json!({"id": 2, "name": "front", "kind": "static"}),
            &json!("#ff0000")
        )
    );
    assert_near(
        &json!([pixel["depth"], pixel["distance"]]),
        &[0.65, 7.5],
        1e-5,
    );
    assert_near(&pixel["world"], &[0.55, 0.75, 2.5], 1e-5);
    assert_near(&pixel["normal"], &[0.0, 0.0, 1.0], 0.01);
    assert_eq!(
        query("--at 0,0").passed()["pixel"],
        json!({"x": 0, "y": 0, "entity": null, "color": "#10203080", "depth": null})
    );

    let coverage = &query("--coverage").passed()["coverage"];
    let back = json!({"id": 1, "name": "back", "kind": "static", "pixels": 200, "bbox": [20, 10, 30, 30],
        "projected": 400, "occlusion_ratio": 0.5, "screen_fraction": 0.0833});
    assert_eq!(
        (&coverage["background_pixels"], &coverage["entities"][0]),
        (&json!(1800), &back)
    );
    assert_eq!(
        (
            &coverage["entities"][2]["bbox"],
            &coverage["entities"][2]["projected"]
        ),
        (&Value::Null, &json!(0))
    );

    query("--at 60,0").refused(&["outside the frame of 60 by 40"]);
    query("--at -1,0").refused(&["outside"]);
    assert_eq!([query("").code, query("--at 1").code], [2, 2]);
    let bundle = std::fs::read(folder.path("out/render_main_t0_color.vframe")).unwrap();
    let flipped = [&bundle[..900], &[!bundle[900]], &bundle[901..]].concat();
    for (bytes, words) in [
        (&bundle[..5000], "ends early"),
        (&flipped, "checksum"),
        (&bundle[..4], "header"),
        (b"GIF8", "not a frame bundle"),
    ] {
        folder
            .write("bad.vframe", bytes)
            .run("query --frame bad.vframe --coverage")
            .refused(&["bad.vframe", words]);
    }
}

#[test]
fn a_perspective_pixel_unprojects_to_the_surface() {
    let folder = Folder::new().with("lane-runner");
    folder
        .run("render lane-runner.wasm --bundle --out shot.png")
        .passed();
    let pixel = &folder
        .run("query --frame shot.vframe --at 320,312")
        .passed()["pixel"];
    assert_eq!(pixel["entity"]["name"], "hull");
    // The hull's rear face.
    assert_near(&pixel["world"], &[0.0, 0.5, 0.5], 0.125);
    assert_near(&json!([pixel["world"][2]]), &[0.5], 0.002);
}

#[test]
fn a_preset_sees_through_fog_and_queries_find_the_sprites() {
    let folder = Folder::new().with("lane-runner").with("coins");
    folder
        .run("render lane-runner.wasm --camera top --out shot.png")
        .passed();
    let shot = image(&folder, "shot.png");
    assert_ne!(rgb(&shot, (320, 240)), rgb(&shot, (0, 0)));

    folder
        .run("render coins.wasm --bundle --out shot.png")
        .passed();
    let pixel = &folder.run("query --frame shot.vframe --at 40,200").passed()["pixel"];
    assert_eq!(pixel["entity"]["name"], "hero");
}

#[test]
fn a_bad_shot_is_refused() {
    let folder = two_boxes();
    for flags in [
        "--width 0",
        "--height 8193",
        "--mode xray",
        "--renderer vulkan",
        "--bundle --out shot.vframe",
    ] {
        assert_eq!(folder.run(&format!("render {flags}")).code, 2, "{flags}");
    }
    folder
        .run("render --camera frnt")
        .refused(&["unknown camera \"frnt\"", "\"front\""]);
    folder.write("limits.json", r#"{"triangles": 23}"#);
    folder
        .run("render --limits limits.json")
        .refused(&["`triangles` of 23"]);
    let heavy = folder.run("simulate --ticks 1 --limits limits.json");
    assert!(
        heavy.code == 0 && heavy.stderr.contains("a tile of the sheet is empty"),
        "{}",
        heavy.stderr
    );
}

#[test]
fn the_sheet_has_its_tiles_and_does_not_change_the_trace() {
    let folder = Folder::new().with("coins");
    folder.write("right.json", r#"[{"tick": 1, "press": ["right"]}]"#);
    let simulate = |flags: &str| {
        folder
            .run(&format!(
                "simulate coins.wasm --ticks 60 --input right.json --out run {flags}"
            ))
            .passed()
    };
    let without = simulate("--sheet false");
    assert!(without["sheet"] == "" && !folder.path("run/sheet.png").exists());
    for (flags, size) in [
        ("--screenshots 0,1,2,3", (640, 324)),
        ("--screenshots 0,1,2,3,4,5,6,7,8", (640, 364)),
        ("--width 80", (172, 132)),
        ("", (640, 482)),
    ] {
        assert_eq!(simulate(flags)["trace_hash"], without["trace_hash"]);
        let sheet = image(&folder, "run/sheet.png");
        assert_eq!((sheet.width, sheet.height), size, "{flags}");
    }
    // The second tile is tick 60, and the third has the hero's path in the colour of id 1.
    let sheet = image(&folder, "run/sheet.png");
    folder
        .run("render coins.wasm --tick 60 --input right.json --out shot.png")
        .passed();
    let shot = image(&folder, "shot.png").resized([314, 235]);
    assert!(
        (0..220 * 314)
            .all(|at| rgb(&shot, (at % 314, at / 314))
                == rgb(&sheet, (322 + at % 314, 4 + at / 314)))
    );
    let on_path = sheet.pixels[243 * 640..]
        .iter()
        .filter(|&&pixel| pixel == 0xff2c_5ac8)
        .count();
    assert!(
        (140..180).contains(&on_path),
        "9 m of path is {on_path} pixels"
    );
}

#[test]
fn outside_models_and_images_are_packed_and_drawn() {
    let Some(outside) = outside() else {
        return;
    };
    let folder = Folder::new().with("coins");
    folder.write(
        "game/vitrine.json",
        r#"{"vitrine": "project/1", "name": "town"}"#,
    );
    folder.copy(&outside.join("gltf/kenney-city"), "game/assets/models");
    let house = r#"{"name": "house", "kind": "static", "model": "building-small-a"}"#;
    folder.write(
        "game/assets/scenes/main.scene.json",
        crate::reports::scene(house),
    );
    let files = vitrine_format::Files::read(folder.path("game")).unwrap();
    folder.write("town.wasm", vitrine_format::pack(&sample("coins"), &files));
    std::fs::remove_dir_all(folder.path("game")).unwrap();

    let report = folder
        .run("render town.wasm --camera iso --mode wireframe")
        .passed();
    assert_eq!(report["stats"]["Triangles"], 452);
    folder
        .run("render town.wasm --camera iso --out shot.png")
        .passed();
    let colors: std::collections::BTreeSet<u32> =
        image(&folder, "shot.png").pixels.into_iter().collect();
    assert!(
        colors.len() > 100,
        "without its texture it would have few colours"
    );
}
