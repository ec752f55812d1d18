//! A level from an editor in a game: its scene, its objects, its properties and its parallax.

use serde_json::json;
use vitrine_host::assets::Image;
use vitrine_host::{Game, Input, Options, Run, Shot, Snapshot, Studio};

use crate::support::{Folder, skip};

const CAVE: &str = include_str!("../editors/cave.tmx");
const COLORS: [(char, u32); 4] = [
    ('r', 0xffff_0000),
    ('g', 0xff00_ff00),
    ('b', 0xff00_00ff),
    ('.', 0xff00_0000),
];

fn project(map: &str, script: Option<&str>) -> Folder {
    let manifest = json!({"vitrine": "project/1", "name": "cave", "resolution": [8, 4], "pixels_per_unit": 2,
        "default_scene": "cave", "script": script});
    let [red, green, blue, _] = COLORS.map(|it| it.1);
    let rocks = Image {
        width: 4,
        height: 2,
        pixels: vec![red, green, blue, 0, red, red, blue, blue],
    };
    let folder = Folder::new();
    folder
        .write("vitrine.json", manifest.to_string())
        .write("assets/maps/cave.tmx", map)
        .write("assets/maps/rocks.png", rocks.encode_png());
    folder
}

/// The project under a scene file, without code.
fn preview(folder: &Folder, scene: &serde_json::Value) -> Run {
    folder.write("assets/scenes/cave.scene.json", scene.to_string());
    let files = vitrine_import::read(folder.path("")).unwrap();
    let game = Game::preview(&vitrine_build::idle_component(), files, &Options::default()).unwrap();
    game.start(&game.default_start()).unwrap()
}

fn picture(run: &mut Run) -> String {
    let mut studio = Studio::new(1);
    let image = &studio.shoot(run, &Shot::new(8, 4)).unwrap().image;
    let letter = |pixel: &u32| {
        COLORS
            .iter()
            .find(|it| it.1 == *pixel)
            .map_or('?', |it| it.0)
    };
    let rows: Vec<String> = image
        .pixels
        .chunks(8)
        .map(|row| row.iter().map(letter).collect())
        .collect();
    rows.join(" ")
}

/// Builds and plays a game that checks what it reads of the cave, and paints two cells.
fn check_plays(folder: &Folder) {
    let built = folder.run("build --out game.wasm");
    assert!(!built.stderr.contains("warning"), "{}", built.stderr);
    built.passed();
    let game = Game::load(
        &std::fs::read(folder.path("game.wasm")).unwrap(),
        &Options::default(),
    )
    .unwrap();
    let mut run = game
        .start(&game.default_start())
        .unwrap_or_else(|error| panic!("{error}"));
    let before = run.snapshot().unwrap();
    run.step(&Input::default()).unwrap();
    let file = run.snapshot().unwrap().to_bytes();
    let mut resumed = game
        .resume(&Snapshot::from_bytes(&file, &game).unwrap())
        .unwrap();
    assert_eq!(picture(&mut resumed), "....b.gr ....bbrr ..gr..b. ..rr..bb");
    run.restore(&before).unwrap();
    assert_eq!(picture(&mut run), "....b.gr ....bbrr rggr..b. rrrr..bb");
}

#[cfg(feature = "lua")]
#[test]
fn a_level_needs_no_scene_and_its_objects_spawn_in_lua() {
    if !vitrine_build::has_lua_runtime() {
        return skip("no clang could compile the Lua runtime");
    }
    check_plays(
        project(CAVE, Some("main.lua")).write("main.lua", include_str!("../editors/cave.lua")),
    );
}

#[cfg(feature = "lua")]
#[test]
fn an_object_with_more_tags_than_an_entity_may_have_is_named() {
    if !vitrine_build::has_lua_runtime() {
        return skip("no clang could compile the Lua runtime");
    }
    let flag = |nth| json!({"name": format!("t{nth}"), "type": "bool", "value": true});
    let flags: Vec<_> = (0..40).map(flag).collect();
    let object = json!({"id": 1, "name": "queen", "type": "bat", "properties": flags});
    let map = json!({"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2,
        "layers": [{"type": "objectgroup", "objects": [object]}]});
    let folder = project(&map.to_string(), Some("main.lua"));
    folder.write("main.lua", "kinds.bat = {}\nfunction game.update() end");
    let outcome = folder.run("simulate . --ticks 1 --sheet false");
    let wanted = r#""queen" has more tags than the limit `tags_per_entity`"#;
    assert!(outcome.stderr.contains(wanted), "{}", outcome.stderr);
}

#[test]
fn a_level_is_read_in_c() {
    let folder = project(CAVE, None);
    folder.write("src/game.c", include_str!("../editors/cave.c"));
    if folder.run("build").stderr.contains("WASI_SDK_PATH") {
        return skip("clang with wasi-libc is not installed");
    }
    check_plays(&folder);
}

#[test]
fn a_layer_with_parallax_follows_the_camera_by_the_rest() {
    let map = CAVE.replace(r#"name="Ground""#, r#"name="Ground" parallaxx="0.5""#);
    let folder = project(&map.replace("<map", r#"<map parallaxoriginx="4""#), None);
    let shown = |x: f32| {
        let camera = json!({"type": "orthographic", "size": 2, "position": [x, -1, 10], "look_at": [x, -1, 0]});
        let scene =
            json!({"vitrine": "scene/1", "map": "cave", "background": "#000000", "camera": camera});
        picture(&mut preview(&folder, &scene))
    };
    assert_eq!(shown(2.0), "....b.gr ....bbrr rggr.... rrrr....");
    assert_eq!(shown(3.0), "..b.gr.. ..bbrr.. ggr..... rrr.....");
    assert_eq!(shown(0.0), "........ ........ ..rggr.. ..rrrr..");
}

#[test]
fn tiles_leave_no_seams_and_only_those_in_view_are_drawn() {
    const SIDE: usize = 400;
    let map = json!({"width": SIDE, "height": SIDE, "tilewidth": 2, "tileheight": 2,
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "rocks.png"}],
        "layers": [{"type": "tilelayer", "width": SIDE, "height": SIDE, "parallaxx": 0.9, "data": vec![1; SIDE * SIDE]}]});
    let folder = project(&map.to_string(), None);
    let mut random = vitrine_testing::Seeded(4);
    let mut studio = Studio::new(1);
    for zoom in [1.0, 1.5, 2.0, 2.37, 3.0] {
        let [x, y] = [1.0, -1.0].map(|sign| sign * (100.0 + random.below(64 * 250) as f32 / 64.0));
        let camera = json!({"type": "orthographic", "size": 24.0 / zoom, "position": [x, y, 10], "look_at": [x, y, 0]});
        let mut run = preview(
            &folder,
            &json!({"vitrine": "scene/1", "map": "cave", "camera": camera}),
        );
        let shot = Shot::new(64, 48);
        assert!(studio.compose(&mut run, &shot).unwrap().triangles() <= 2 * 34 * 26);
        let pixels = &studio.shoot(&mut run, &shot).unwrap().image.pixels;
        assert!(
            pixels
                .iter()
                .all(|it| [COLORS[0].1, COLORS[1].1].contains(it)),
            "{camera}"
        );
    }
}

#[test]
fn empty_cells_in_reach_of_a_vast_tile_count_toward_a_frames_limit() {
    let map = json!({"vitrine": "map/2", "pixels_per_unit": 2, "size": [4096, 4096], "extent": [8192, 8192],
        "grid": {"cell": [2, 2]}, "tiles": [{"name": "vast", "size": [100_000, 100_000]}],
        "layers": [{"name": "empty", "size": [4096, 4096]}]});
    let folder = project(CAVE, None);
    folder.write("assets/maps/void.map.json", map.to_string());
    let camera = json!({"type": "orthographic", "size": 2, "position": [0, 0, 10]});
    let mut run = preview(
        &folder,
        &json!({"vitrine": "scene/1", "map": "void", "camera": camera}),
    );
    let failure = Studio::new(1)
        .compose(&mut run, &Shot::new(8, 4))
        .map(drop)
        .unwrap_err();
    assert!(failure.to_string().contains("triangles"), "{failure}");
}

#[test]
fn a_sprite_at_its_layers_z_is_between_the_neighbours() {
    let roof =
        r#"<layer width="4" height="2"><data encoding="csv">0,0,0,0,2,0,0,0</data></layer></map>"#;
    let folder = project(&CAVE.replace("</map>", roof), None);
    let camera =
        json!({"type": "orthographic", "size": 2, "position": [2, -1, 10], "look_at": [2, -1, 0]});
    let green = json!({"name": "a", "sprite": "rocks-tiles", "region": [1, 0, 1, 1], "size": [8, 1], "position": [2, -1.25]});
    let scene = json!({"vitrine": "scene/1", "map": "cave", "background": "#000000", "camera": camera, "entities": [green]});
    assert_eq!(
        picture(&mut preview(&folder, &scene)),
        "....b.gr ....bbrr bggggggg bbrr...."
    );
}

#[test]
fn inspect_counts_tiles_outlines_objects_and_names_a_bad_file() {
    let folder = project(CAVE, None);
    let inspect = |flags: &str| {
        let report = folder
            .run(&format!("inspect map cave --out m.png{flags}"))
            .passed();
        let file = std::fs::read(folder.path("m.png")).unwrap();
        (report, Image::decode_png(&file, u64::MAX).unwrap().pixels)
    };
    let (report, pixels) = inspect(" --no-objects");
    let found = json!([
        report["file"],
        report["width"],
        report["counts"]["tiles"],
        report["counts"]["objects"]
    ]);
    assert_eq!(found, json!(["assets/maps/cave.tmx", 8, 2, 4]));
    assert_eq!(pixels[..17], [&[0; 16][..], &[COLORS[0].1]].concat());
    assert!(inspect("").1.contains(&0xffff_30ff));
    folder.write(
        "assets/maps/cave.tmx",
        CAVE.replace("rocks.png", "lost.png"),
    );
    folder
        .run("inspect map cave")
        .refused(&["assets/maps/cave.tmx:6:2", "lost.png", "is missing"]);
}
