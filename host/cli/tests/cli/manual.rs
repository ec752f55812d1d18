//! The manual is true: its walkthroughs work, its examples parse and its links lead somewhere.

mod embedding;
mod page;
mod walkthrough;

use serde_json::Value;
use vitrine_format::{
    InputScript, Manifest, Material, Model, Particles, Prefab, Scenario, Scene, StreamedWorld,
    Texture, TileMap,
};
use vitrine_host::{Limits, Rules};

use crate::support::*;
use page::{Block, Page};

#[test]
fn the_tutorial_works() {
    let folder = walkthrough::follow(&Page::read("docs/tutorial.md"));
    for suffix in ["wasm", "html", "zip"] {
        assert!(
            folder
                .path(&format!("coin-dash/out/coin-dash.{suffix}"))
                .is_file()
        );
    }
}

#[test]
fn the_2d_guide_works() {
    if !vitrine_build::has_lua_runtime() {
        return skip("this build has no Lua runtime");
    }
    let folder = walkthrough::follow(&Page::read("docs/2d.md"));
    assert!(folder.path("hop/hitboxes.png").is_file());
}

#[test]
fn the_3d_guide_works() {
    if !vitrine_build::has_lua_runtime() {
        return skip("this build has no Lua runtime");
    }
    let folder = walkthrough::follow(&Page::read("docs/3d.md"));
    assert!(folder.path("yard/swing.png").is_file());
}

#[test]
fn the_lua_page_works() {
    if !vitrine_build::has_lua_runtime() {
        return skip("this build has no Lua runtime");
    }
    let folder = walkthrough::follow(&Page::read("docs/lua.md"));
    assert!(folder.path("chase/out/chase.wasm").is_file());
}

#[test]
fn the_embedding_example_draws_what_the_command_does() {
    let page = Page::read("docs/embedding.md");
    assert_eq!(page.blocks[0].text, include_str!("manual/embedding.rs"));

    let pictures = embedding::explore(&sample("lane-runner")).unwrap();
    assert_ne!(pictures[0], pictures[3]);
    let folder = Folder::new().with("lane-runner");
    folder
        .run("render lane-runner.wasm --seed 4 --width 320 --height 240 --out 4.png")
        .passed();
    assert!(pictures[3] == std::fs::read(folder.path("4.png")).unwrap());
}

#[test]
fn the_fragments_of_games_compile() {
    let mut code = String::from(
        "#![allow(unused)]
        use vitrine_sdk::{assets::Material, prelude::*};
        #[derive(Default)]
        struct Fragments { score: u32 }
        impl Game for Fragments {}
        vitrine_sdk::export!(Fragments);\n",
    );
    let given = "[fire, foot, place, eye, direction]: [Vec3; 5], sky: effects::Sky, [torch, hero]: [Entity; 2]";
    for name in ["drawing", "outdoors", "sound", "terrain"] {
        let mut blocks = Page::read(format!("docs/{name}.md")).blocks;
        blocks.retain(|block| block.language == "rust" && block.note != "host");
        assert!(!blocks.is_empty(), "{name}");
        for Block { text, .. } in blocks {
            code += &match text.starts_with("fn ") {
                true => format!("impl Fragments {{\n{text}}}\n"),
                false => format!("const _: () = {{ fn fragment({given}) {{\n{text}}} }};\n"),
            };
        }
    }
    let folder = Folder::new();
    folder.run("new fragments").passed();
    folder.write("fragments/src/lib.rs", code).write(
        "fragments/assets/scenes/main.scene.json",
        r#"{"vitrine": "scene/1", "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}}"#,
    );
    folder.write(
        "fragments/vitrine.json",
        r#"{"vitrine": "project/1", "name": "fragments"}"#,
    );
    folder
        .run_program(walkthrough::vitrine(), "build", ["fragments"])
        .passed();
}

#[test]
fn every_example_of_a_file_is_valid() {
    let mut checked = 0;
    for page in Page::all() {
        // A page's scenarios use the controls of the last manifest that it has shown.
        let mut controls = vitrine_format::Controls::default();
        for block in page.blocks.iter().filter(|block| block.language == "json") {
            // The manual shortens hashes to an ellipsis.
            let text = (block.text).replace("\"…\"", &format!("\"{}\"", "0".repeat(64)));
            let (place, bytes) = (&block.place, text.as_bytes());
            let value: Value =
                serde_json::from_str(&text).unwrap_or_else(|error| panic!("{place}: {error}"));
            let errors = match value["vitrine"].as_str() {
                Some("project/1") => Manifest::parse(place, bytes)
                    .map(|manifest| controls = manifest.controls)
                    .err(),
                Some("scene/1") => Scene::parse(place, bytes).err(),
                Some("scenario/1") => Scenario::parse_for(place, bytes, &controls).err(),
                Some("model/1") => Model::parse(place, bytes).err(),
                Some("material/1") => Material::parse(place, bytes).err(),
                Some("texture/1") => Texture::parse(place, bytes).err(),
                Some("prefab/1") => Prefab::parse(place, bytes).err(),
                Some("map/1") => TileMap::parse(place, bytes).err(),
                Some("world/1") => StreamedWorld::parse(place, bytes).err(),
                Some("particles/1") => Particles::parse(place, bytes).err(),
                Some("rules/1") => Rules::parse(place, bytes).err(),
                Some("limits/1") => Limits::parse(place, bytes).err(),
                Some(tag) => panic!("{place}: add a reader for {tag} to this test"),
                None if value[0]["tick"].is_number() => {
                    InputScript::parse_for(place, bytes, &controls).err()
                }
                None => continue,
            };
            if let Some(errors) = errors {
                panic!("{errors}");
            }
            checked += 1;
        }
    }
    assert!(checked >= 15, "only {checked} examples were found");
}

#[test]
fn every_link_resolves() {
    let (mut checked, mut broken) = (0, Vec::new());
    for page in Page::all() {
        for link in page.links().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone(),
                _ => page.path.parent().unwrap().join(file),
            };
            let resolves = repository().join(&target).exists()
                && (anchor.is_empty() || Page::read(&target).anchors().any(|it| it == anchor));
            if !resolves {
                broken.push(format!("{}: {link}", page.path.display()));
            }
            checked += 1;
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(checked >= 100, "only {checked} links were found");
}
