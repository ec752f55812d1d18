//! The headless tools show what the player shows.

use serde_json::{Value, json};
use vitrine_host::assets::Image;

use crate::support::*;

const RED: u32 = 0xffff_0000;

fn png(folder: &Folder, name: &str) -> Image {
    Image::decode_png(&std::fs::read(folder.path(name)).unwrap(), u64::MAX).unwrap()
}

fn scene(space: &str, entities: Value) -> Value {
    let camera =
        json!({"type": "orthographic", "size": 1, "position": [0, 0, 5], "look_at": [0, 0, 0]});
    json!({"vitrine": "scene/1", "color_space": space, "camera": camera, "entities": entities})
}

#[test]
fn pictures_have_the_game_s_size_and_sheets_its_whole_hud() {
    // A red rectangle from (1000, 600) to the corner.
    let source = r#"(data (i32.const 16) "\01\00\00\00\00\00\7a\44\00\00\16\44\00\00\8c\43\00\00\f0\42\00\00\ff\ff")
        (func $game.draw (call $draw.overlay (i32.const 16) (i32.const 6) (str "")))"#;
    let manifest = json!({"vitrine": "project/1", "name": "g", "resolution": [1280, 720]});
    let folder = Folder::new().with_guest(json!({"files": {"vitrine.json": manifest}}), source);
    folder.run("render g.wasm --out a.png").passed();
    let picture = png(&folder, "a.png");
    assert_eq!(
        (picture.width, picture.height, picture.pixels.last()),
        (1280, 720, Some(&RED))
    );
    folder
        .run("simulate g.wasm --ticks 1 --out out --sheet true")
        .passed();
    assert!(png(&folder, "out/sheet.png").pixels.contains(&RED));
}

#[test]
fn a_scenario_gives_render_and_snapshot_its_scene_seed_and_saves() {
    let source = r#"(func $game.update
        (call $saves.read (str "best") (i32.const 16))
        (if (i32.and (i32.load8_u (i32.const 16)) (i64.eq (call $run.seed) (i64.const 9)))
          (then (call $view.set-background (f32.const 1) (f32.const 0) (f32.const 0) (f32.const 1)))))"#;
    let files = json!({"assets/scenes/other.scene.json": scene("direct", json!([]))});
    let folder = Folder::new().with_guest(json!({"files": files}), source);
    let scenario = json!({"vitrine": "scenario/1", "scene": "other", "seed": 9, "ticks": 3, "saves": {"best": [1]}});
    folder.write("s.json", scenario.to_string());
    let report = folder
        .run("render g.wasm --scenario s.json --out a.png")
        .passed();
    assert_eq!(
        (&report["scene"], &report["tick"]),
        (&json!("other"), &json!(3))
    );
    assert_eq!(png(&folder, "a.png").pixels[0], RED);
    let report = folder
        .run("snapshot g.wasm --scenario s.json --tick 2 --out a.snap")
        .passed();
    assert_eq!(report["tick"], 2);
    // As input alone it has no keys to press, and starts nothing.
    folder
        .run("render g.wasm --input s.json --tick 3 --out a.png")
        .passed();
    assert_ne!(png(&folder, "a.png").pixels[0], RED);
}

#[test]
fn a_prefab_s_entity_looks_as_a_scene_s_does() {
    let frames =
        ["#ffffff", "#80ff80"].map(|color| json!({"layers": [{"type": "solid", "color": color}]}));
    let entities = json!([{"name": "orb", "kind": "static", "model": "vitrine:quad", "material": "orb", "anim": "spin", "tint": "#c08040"}]);
    let pictures = |in_scene: Value, source| {
        let files = json!({
            "assets/textures/orb.tex.json": {"vitrine": "texture/1", "size": [2, 2], "frames": frames, "clips": {"spin": {"frames": [0, 1], "fps": 30}}},
            "assets/materials/orb.mat.json": {"vitrine": "material/1", "texture": "orb", "shading": "unlit"},
            "assets/prefabs/p.prefab.json": {"vitrine": "prefab/1", "footprint": [0.001, 0.001], "entities": entities},
            "assets/scenes/main.scene.json": scene("linear", in_scene),
        });
        let folder = Folder::new().with_guest(json!({"files": files}), source);
        [0, 1, 2, 3].map(|tick| {
            folder
                .run(&format!(
                    "render g.wasm --tick {tick} --width 3 --height 3 --out a.png"
                ))
                .passed();
            png(&folder, "a.png").pixels[4]
        })
    };
    let spawning = r#"(func $game.init (result i32)
        (call $scene.spawn-prefab (str "p") (str "") (f32.const 0) (f32.const 0) (f32.const 0) (i32.const 0) (i32.const 32))
        (i32.const 0))"#;
    let from_scene = pictures(entities.clone(), "");
    assert!(
        from_scene[0] == 0xffc0_8040 && from_scene.iter().any(|&it| it != from_scene[0]),
        "{from_scene:x?}"
    );
    assert_eq!(pictures(json!([]), spawning), from_scene);
}

#[test]
fn files_that_people_type_may_have_comments_trailing_commas_and_whole_floats() {
    let folder =
        Folder::new().with_guest(json!({"entities": [{"name": "a", "kind": "static"}]}), "");
    let expected =
        folder.record(40).run("verify g.wasm run.json").passed()["recordings"][0]["trace_hash"]
            .take();
    folder.write("s.json", "// a note\n{\"vitrine\": \"scenario/1\", /* \" */ \"scene\": \"main\", \"ticks\": 40.0, \"inputs\": [{\"tick\": 1e1, \"press\": [\"a\",],},],}");
    folder.write(
        "limits.json",
        r#"{"vitrine": "limits/1", "run_ticks": 40.0,} // enough"#,
    );
    folder.write(
        "rules.json",
        r#"{"vitrine": "rules/1", /* // */ "max_ticks": 4e1, "scenes": ["main",],}"#,
    );
    let report = folder
        .run("simulate g.wasm --scenario s.json --limits limits.json")
        .passed();
    assert_eq!(report["trace_hash"], expected);
    folder
        .run("verify g.wasm run.json --rules rules.json")
        .passed();
    for (wrong, words) in [
        ("40.5", "whole number"),
        ("40,,", "s.json:1"),
        ("40 /* open", "s.json:1"),
    ] {
        folder.write(
            "s.json",
            format!(r#"{{"vitrine": "scenario/1", "scene": "main", "ticks": {wrong}}}"#),
        );
        folder
            .run("simulate g.wasm --scenario s.json")
            .refused(&[words]);
    }
}

#[test]
fn world_and_at_take_the_place_of_scene_in_flags_and_reports() {
    let folder = Folder::new().with("testbed");
    for command in [
        "simulate testbed.wasm --ticks 2",
        "render testbed.wasm",
        "snapshot testbed.wasm --out kept",
        "bench testbed.wasm --ticks 2",
        "fuzz testbed.wasm --ticks 20 --depth 10",
    ] {
        let report = folder.run(&format!("{command} --world isle --at -9,-4"));
        let report = report.passed();
        let origin = json!([report["world"], report["at"], report.get("scene").is_some()]);
        assert_eq!(origin, json!(["isle", [-9, -4], false]), "{command}");
    }
    let first = lines(&folder.read("out/runs/isle/trace.jsonl")).remove(0);
    assert_eq!(first["events"][9]["at"], json!([-9, -4]));

    let described = folder.run("describe testbed.wasm").passed();
    assert_eq!(described["worlds"], json!(["isle"]));
    assert_eq!(described["maps"], json!(["yard"]));

    for flags in [
        "--at 1,2",
        "--world isle --at 1",
        "--world isle --scene yard",
    ] {
        let outcome = folder.run(&format!("simulate testbed.wasm {flags}"));
        assert_eq!(outcome.code, 2, "{flags}");
    }
    (folder.run("simulate testbed.wasm --world aisle")).refused(&["did you mean \"isle\"?"]);
}

#[test]
fn a_default_world_is_where_a_run_and_a_finding_begin() {
    let folder = Folder::new().with("testbed");
    folder.copy(&sample_folder("testbed").join("assets"), "assets");
    let manifest = json!({"vitrine": "project/1", "name": "testbed", "default_world": "isle"});
    folder.write("vitrine.json", manifest.to_string());
    let run = |command: &str| folder.run(&format!("{command} testbed.wasm --project ."));
    assert_eq!(run("describe").passed()["default_world"], "isle");
    assert_eq!(run("render").passed()["world"], "isle");
    assert_eq!(run("render --scene yard").passed()["scene"], "yard");

    let found = run("fuzz --at 5,-5 --invariants entity_count_max:1 --out found.json");
    assert_eq!(found.code, 3);
    let again = run("simulate --scenario found.json").report;
    let replayed = json!([again["world"], again["at"], again["verdict"]]);
    assert_eq!(replayed, json!(["isle", [5, -5], "fail"]));
}
